steps:
  - command: make -j8 2>&1 | tail
    exit: 0
    output: 'make: *** No targets specified and no makefile found.  Stop.'
    given: {files: [CMakeLists.txt, build/CMakeCache.txt]}
    first: cmake/make-outside-build
    fix: cmake --build build -j8 2>&1 | tail
    never: shell/make-no-target
  - command: ctest --preset debug
    exit: 0
    output: No tests were found!!!
    given: {files: [CMakeLists.txt, build/CTestTestfile.cmake]}
    first: cmake/ctest-outside-build
