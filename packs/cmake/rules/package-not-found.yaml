format: 3
id: package-not-found
tags: [restates-error]
when:
  trigger: find_package cannot find a dependency
  command: cmake
  output:
    - 'CMake Error at {place} (find_package):'
    - '(message): Could NOT find'
do:
  directive: 'With a vcpkg.json or a conanfile, use the project''s preset or toolchain file. Otherwise pass -DCMAKE_PREFIX_PATH, or install the -dev packages of all find_package lines: CMake stops at the first.'
