examples:
  fires:
    - command: cmake -B build -G Ninja -DWITH_LOG:BOOL=ON
      exit: 1
      output: |
        CMake Error: Error: generator : Ninja
        Does not match the generator used previously: Unix Makefiles
        Either remove the CMakeCache.txt file and CMakeFiles directory or choose a different binary directory.
  silent:
    - command: cmake -B build -G Ninja -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
      exit: 1
      output: |
        CMake Error: CMake was unable to find a build program corresponding to "Ninja".  CMAKE_MAKE_PROGRAM is not set.  You probably need to select a different build tool.
        -- Configuring incomplete, errors occurred!
scenario:
  needs: [cmake, make, ninja]
  from: project
  setup: cmake -B build -DWITH_TAX:BOOL=ON
  command: cmake -B build -G Ninja -DWITH_LOG:BOOL=ON
  fix: cmake -B build -DWITH_LOG:BOOL=ON
  check: |
    grep WITH_LOG:BOOL=ON build/CMakeCache.txt
    grep WITH_TAX:BOOL=ON build/CMakeCache.txt
