examples:
  fires:
    - command: cmake -B build -G Ninja -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
      exit: 1
      output: |
        CMake Error: CMake was unable to find a build program corresponding to "Ninja".  CMAKE_MAKE_PROGRAM is not set.  You probably need to select a different build tool.
        -- Configuring incomplete, errors occurred!
  silent:
    - command: cmake -B build -G Ninja -DWITH_LOG:BOOL=ON
      exit: 1
      output: |
        CMake Error: Error: generator : Ninja
        Does not match the generator used previously: Unix Makefiles
        Either remove the CMakeCache.txt file and CMakeFiles directory or choose a different binary directory.
scenario:
  needs: [cmake, make]
  from: project
  setup: |
    mkdir ~/few
    ln -s $(type -P cmake make uname) ~/few
    export PATH=~/few
  command: cmake -B build -G Ninja -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
  fix: cmake -B build -G "Unix Makefiles" --fresh
  check: |
    cmake --build build
    test -f build/built
