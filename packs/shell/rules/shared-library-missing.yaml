format: 2
id: shared-library-missing
when:
  trigger: a program cannot load a shared library
  output: cannot open shared object file
do:
  directive: List all that is missing with `ldd PROGRAM`. For a library that you built, set LD_LIBRARY_PATH or run ldconfig after installing it; otherwise install its system package, which pip and npm do not bring. Do not link another version under the missing name.
