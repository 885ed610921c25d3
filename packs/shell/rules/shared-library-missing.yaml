format: 2
id: shared-library-missing
tags: [restates-error]
when:
  trigger: a program cannot load a shared library
  output: cannot open shared object file
do:
  directive: '`ldd PROGRAM` lists all that is missing. Set LD_LIBRARY_PATH for a library that you built; otherwise install its system package, which pip and npm do not bring.'
