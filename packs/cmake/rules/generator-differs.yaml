format: 3
id: generator-differs
when:
  trigger: the build folder was configured with another generator
  command: cmake
  output: Does not match the generator used previously
do:
  directive: Leave out -G, and the folder keeps its generator; `cmake --build` works with either. If you need the other one, give -B a new folder. Removing CMakeCache.txt, as the error suggests, loses every option that the folder was configured with.
