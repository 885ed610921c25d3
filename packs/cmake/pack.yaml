name: cmake
version: 1.2.0
description: CMake and CTest, with stale caches, generators, missing packages and runs that test nothing
license: MIT
x-fits: 'CMakeLists.txt CMakePresets.json'  # `init` suggests it where a file has such a name
