examples:
  fires:
    - command: cc main.c -o main
      exit: 1
      output: |
        /usr/bin/ld: /tmp/cc9qTOHu.o: in function `main':
        main.c:(.text+0x23): undefined reference to `sqrt'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccPp5p7s.o: in function `main':
        main.c:(.text+0x30): undefined reference to `pow'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccDVXGtA.o: in function `main':
        main.c:(.text+0x23): undefined reference to `exp'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccKckKLS.o: in function `main':
        main.c:(.text+0x23): undefined reference to `log'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccVOVbik.o: in function `main':
        main.c:(.text+0x23): undefined reference to `sin'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccXRmYy3.o: in function `main':
        main.c:(.text+0x23): undefined reference to `cos'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccM1fiFi.o: in function `main':
        main.c:(.text+0x21): undefined reference to `sqrtf'
        collect2: error: ld returned 1 exit status
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccsVzv3e.o: in function `main':
        main.c:(.text+0x21): undefined reference to `expf'
        collect2: error: ld returned 1 exit status
  silent:
    - command: gcc main.c
      exit: 1
      output: |
        /usr/bin/ld: /tmp/ccfwkslQ.o: in function `main':
        main.c:(.text+0xa): undefined reference to `total'
        collect2: error: ld returned 1 exit status
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: cc
    needs: [cc, ldd]
    setup: &setup |
      printf '#include <math.h>\nint main(int n, char **v) { return sqrt(n) != 1; }\n' > main.c
    command: cc main.c -o main
    check: |
      ./main
  - name: gcc, and then the program
    needs: [gcc, ldd]
    setup: *setup
    command: gcc -O0 main.c -o main && ./main && touch ran
    check: |
      test -f ran
