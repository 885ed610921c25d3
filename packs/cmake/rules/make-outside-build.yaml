format: 3
id: make-outside-build
tags: [restates-error]
when:
  trigger: make runs in the source folder of a CMake project
  command: make
  output: No targets specified and no makefile found. Stop
  if: {file: ./CMakeLists.txt}
do:
  directive: Build with `cmake --build FOLDER`, after a preset or `cmake -S . -B build`. Do not run `cmake .`, which scatters its files among the sources.
  instead: cmake --build build {args}
  if:
    file: ./build/CMakeCache.txt
    args: {regex: '^(-j ?[1-9][0-9]*)?$'}
    not: {file: ['./build?*/CMakeCache.txt', './cmake-build*/CMakeCache.txt']}
