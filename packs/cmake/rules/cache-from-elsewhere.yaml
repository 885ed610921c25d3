format: 3
id: cache-from-elsewhere
when:
  trigger: the build folder was configured at another path
  command: cmake
  output:
    - is different than the directory
    - used to generate cache. Re-run cmake with a different source directory
do:
  directive: A build folder holds absolute paths, so it does not survive a copy, a move or a container's mount. Configure a new one with -B, and give it the project's options that `cmake -N -L OLD` lists. The old one may still serve the user at its own path, so do not delete or edit it.
