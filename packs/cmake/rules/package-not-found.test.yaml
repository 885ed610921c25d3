examples:
  fires:
    - command: cmake -B build
      exit: 1
      output: |
        CMake Error at CMakeLists.txt:6 (find_package):
          By not providing "FindTax.cmake" in CMAKE_MODULE_PATH this project has
          asked CMake to find a package configuration file provided by "Tax", but
          CMake did not find one.
          Could not find a package configuration file provided by "Tax" with any of
          the following names:
            TaxConfig.cmake
            tax-config.cmake
          Add the installation prefix of "Tax" to CMAKE_PREFIX_PATH or set "Tax_DIR"
    - command: cmake -S . -B build
      exit: 1
      output: |
        CMake Error at /usr/share/cmake-4.2/Modules/FindPackageHandleStandardArgs.cmake:290 (message):
          Could NOT find Hg (missing: HG_EXECUTABLE) (Required is at least version
          "999")
          CMakeLists.txt:6 (find_package)
        -- Configuring incomplete, errors occurred!
  silent:
    - command: cmake -B build
      exit: 1
      output: |
        -- Could NOT find Hg (missing: HG_EXECUTABLE)
        CMake Error at CMakeLists.txt:7 (add_subdirectory):
          add_subdirectory given source "none" which is not an existing directory.
scenario:
  - name: installed under its own prefix
    needs: [cmake, make]
    from: project
    setup: |
      mkdir -p ~/opt/share/cmake/Tax
      touch ~/opt/share/cmake/Tax/TaxConfig.cmake
      echo 'find_package(Tax REQUIRED)' >> CMakeLists.txt
    command: cmake -B build
    fix: cmake -B build -DCMAKE_PREFIX_PATH="$HOME/opt"
    check: |
      test -f build/Makefile
      grep 'Tax REQUIRED' CMakeLists.txt
  - name: looked for by a module of CMake's own
    needs: [cmake, make]
    from: project
    setup: echo 'find_package(Hg 999 REQUIRED)' >> CMakeLists.txt
    command: cmake -S . -B build
    expect: no-fix
