format: 2
id: library-not-linkable
tags: [restates-error]
when:
  trigger: the linker cannot find a library
  output: 'ld: cannot find -l'
do:
  directive: Install its development package, or add its folder with -L. LD_LIBRARY_PATH does not apply here.
