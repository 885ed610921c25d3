format: 3
id: package-not-found
when:
  trigger: find_package cannot find a dependency
  command: cmake
  output:
    - 'CMake Error at {place} (find_package):'
    - '(message): Could NOT find'
do:
  directive: With a vcpkg.json or a conanfile, configure by the project's preset or toolchain file, in a new build folder. If the package is installed under a prefix of its own (Homebrew, conda, /opt), pass that prefix as -DCMAKE_PREFIX_PATH. Otherwise install its -dev package, and those of the other find_package lines with it, since CMake stops at the first. Do not take out REQUIRED.
