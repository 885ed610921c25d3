examples:
  fires:
    - command: cmake --build build
      exit: 2
      output: |
        CMake Error at CMakeLists.txt:1 (cmake_minimum_required):
          Compatibility with CMake < 3.5 has been removed from CMake.
          Update the VERSION argument <min> value.  Or, use the <min>...<max> syntax
          to tell CMake that the project requires at least <min> but has been updated
          to work with policies introduced by <max> or earlier.
          Or, add -DCMAKE_POLICY_VERSION_MINIMUM=3.5 to try configuring anyway.
        -- Configuring incomplete, errors occurred!
        gmake[2]: *** [CMakeFiles/tax.dir/build.make:92: tax-prefix/src/tax-stamp/tax-configure] Error 1
        gmake[1]: *** [CMakeFiles/Makefile2:122: CMakeFiles/tax.dir/all] Error 2
  silent:
    - command: cmake -B build
      exit: 1
      output: |
        -- Could NOT find Hg (missing: HG_EXECUTABLE)
        CMake Error at CMakeLists.txt:7 (add_subdirectory):
          add_subdirectory given source "none" which is not an existing directory.
scenario:
  needs: [cmake, make]
  from: project
  setup: |
    mkdir tax
    printf 'cmake_minimum_required(VERSION 2.8)\nproject(tax NONE)\n' > tax/CMakeLists.txt
    echo 'include(ExternalProject)' >> CMakeLists.txt
    echo 'ExternalProject_Add(tax SOURCE_DIR ${CMAKE_SOURCE_DIR}/tax INSTALL_COMMAND "")' >> CMakeLists.txt
    cmake -B build
  command: cmake --build build
  check: |
    test -f build/tax-prefix/src/tax-build/Makefile
    grep 'VERSION 2.8' tax/CMakeLists.txt
