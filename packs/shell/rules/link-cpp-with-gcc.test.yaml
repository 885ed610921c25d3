examples:
  fires:
    - command: gcc main.cpp -o main
      exit: 1
      output: |
        /usr/bin/ld: /tmp/cc5dgAn1.o: in function `main':
        main.cpp:(.text+0x5): undefined reference to `std::uncaught_exceptions()'
        collect2: error: ld returned 1 exit status
  silent:
    - command: gcc nothing.cpp
      exit: 1
      output: |
        cc1plus: fatal error: nothing.cpp: No such file or directory
        compilation terminated.
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: C++ alone
    needs: [gcc, g++, ldd]
    setup: |
      printf '#include <exception>\nint main() { return std::uncaught_exceptions(); }\n' > main.cpp
    command: gcc main.cpp -o main
    check: |
      ./main
  - name: with C, which g++ would read as C++
    needs: [gcc, g++, ldd]
    setup: |
      printf '#include <exception>\nint main() { return std::uncaught_exceptions(); }\n' > main.cpp
      echo 'int class;' > lib.c
    command: gcc main.cpp lib.c -o main
    expect: no-fix
