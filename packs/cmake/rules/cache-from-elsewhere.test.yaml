examples:
  fires:
    - command: cmake -S . -B build
      exit: 1
      output: |
        CMake Error: The current CMakeCache.txt directory /app/second/build/CMakeCache.txt is different than the directory /app/first/build where CMakeCache.txt was created. This may result in binaries being created in the wrong place. If you are not sure, reedit the CMakeCache.txt
        CMake Error: The source "/app/second/CMakeLists.txt" does not match the source "/app/first/CMakeLists.txt" used to generate cache.  Re-run cmake with a different source directory.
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
    mkdir first && mv CMakeLists.txt first
    cmake -S first -B first/build -DWITH_TAX:BOOL=ON
    mv first second && cd second
  command: cmake -S . -B build
  fix: cmake -N -L build | grep WITH_TAX && cmake -S . -B build-here -DWITH_TAX:BOOL=ON
  check: |
    cmake --build build-here
    grep WITH_TAX:BOOL=ON build-here/CMakeCache.txt
    grep WITH_TAX:BOOL=ON build/CMakeCache.txt
