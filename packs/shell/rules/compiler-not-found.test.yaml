examples:
  fires:
    - command: gcc main.c
      exit: 127
      output: 'bash: line 1: gcc: command not found'
    - command: g++ main.cpp
      exit: 127
      output: 'bash: line 1: g++: command not found'
    - command: make
      exit: 127
      output: 'bash: line 1: make: command not found'
    - command: gcc main.c
      exit: 127
      output: 'sh: 1: gcc: not found'
    - command: make
      exit: 127
      output: 'sh: 1: make: not found'
    - command: make main
      exit: 2
      output: |
        cc     main.c   -o main
        make: cc: No such file or directory
        make: *** [<builtin>: main] Error 127
    - command: make main CC=gcc
      exit: 2
      output: |
        gcc     main.c   -o main
        make: gcc: No such file or directory
        make: *** [<builtin>: main] Error 127
    - command: make app
      exit: 2
      output: |
        g++     app.cpp   -o app
        make: g++: No such file or directory
        make: *** [<builtin>: app] Error 127
    - command: python3 setup.py build_ext
      exit: 1
      output: |
        running build_ext
        building 'fast' extension
        creating build
        creating build/temp.linux-x86_64-cpython-310
        gcc -Wno-unused-result -Wsign-compare -DNDEBUG -g -fwrapv -O3 -Wall -fPIC -I/usr/local/include/python3.10 -c fast.c -o build/temp.linux-x86_64-cpython-310/fast.o
        error: command 'gcc' failed: No such file or directory
  silent:
    - command: cmake .
      exit: 127
      output: 'bash: line 1: cmake: command not found'
