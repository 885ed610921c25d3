format: 3
id: ninja-missing
when:
  trigger: the Ninja generator is asked for, and ninja is not installed
  command: cmake
  output: unable to find a build program corresponding to "Ninja"
do:
  directive: Install ninja (Debian's ninja-build), or pass `-G "Unix Makefiles"`, which also overrides a preset. The failed run has cached Ninja as the generator, so add --fresh (CMake 3.24) or use a new folder, or the next run fails too. Errors about the compiler only follow from this one.
