format: 3
id: generator-differs
tags: [restates-error]
when:
  trigger: the build folder was configured with another generator
  command: cmake
  output: Does not match the generator used previously
do:
  directive: Leave out -G, or give -B a new folder. Removing CMakeCache.txt, as the error suggests, loses the folder's options.
