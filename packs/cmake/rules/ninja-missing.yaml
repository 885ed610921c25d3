format: 3
id: ninja-missing
tags: [restates-error]
when:
  trigger: the Ninja generator is asked for, and ninja is not installed
  command: cmake
  output: unable to find a build program corresponding to "Ninja"
do:
  directive: 'Install ninja, or pass `-G "Unix Makefiles"` with --fresh: the failed run has cached Ninja. Errors about the compiler only follow from this one.'
