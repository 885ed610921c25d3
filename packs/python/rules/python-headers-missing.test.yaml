examples:
  fires:
    - command: gcc -shared -fPIC fast.c
      exit: 1
      output: |
        fast.c:1:10: fatal error: Python.h: No such file or directory
            1 | #include <Python.h>
              |          ^~~~~~~~~~
        compilation terminated.
  silent:
    - command: gcc fast.c
      exit: 1
      output: |
        fast.c:1:10: fatal error: yaml9.h: No such file or directory
            1 | #include <yaml9.h>
              |          ^~~~~~~~~
        compilation terminated.
scenario:
  needs: [gcc, python3.8]
  setup: |
    echo '#include <Python.h>' > fast.c
  command: gcc -c fast.c
  fix: gcc -c fast.c -I"$(python3.8 -c 'import sysconfig; print(sysconfig.get_path("include"))')"
  check: |
    test -f fast.o
