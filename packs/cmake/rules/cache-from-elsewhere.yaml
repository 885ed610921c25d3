format: 3
id: cache-from-elsewhere
tags: [restates-error]
when:
  trigger: the build folder was configured at another path
  command: cmake
  output:
    - is different than the directory
    - used to generate cache. Re-run cmake with a different source directory
do:
  directive: A build folder does not survive a move. Configure a new one with -B, with the options that `cmake -N -L OLD` lists. Leave the old one, which may still serve the user.
