format: 3
id: ctest-outside-build
tags: [restates-error]
when:
  trigger: ctest finds no tests, and so proves nothing
  command: ctest
  output: [No tests were found, No test configuration file found]
  exit: [0, 1, 8]
do:
  directive: Nothing was tested. Give the build folder with --test-dir. If `ctest -N` lists nothing there, configure with -DBUILD_TESTING=ON and build.
  instead: ctest --test-dir build {args}
  if:
    file: ./build/CTestTestfile.cmake
    not:
      - file: [./CTestTestfile.cmake, './build?*/CMakeCache.txt', './cmake-build*/CMakeCache.txt']
      - command: [ctest --test-dir, ctest --preset]
