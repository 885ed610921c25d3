examples:
  fires:
    - command: gcc main.c
      exit: 1
      output: |
        main.c:1:10: fatal error: sodium.h: No such file or directory
            1 | #include <sodium.h>
              |          ^~~~~~~~~~
        compilation terminated.
    - command: g++ main.cpp
      exit: 1
      output: |
        main.cpp:1:10: fatal error: toml.hpp: No such file or directory
            1 | #include <toml.hpp>
              |          ^~~~~~~~~~
        compilation terminated.
  silent:
    - command: gcc main.c
      exit: 1
      output: |
        main.c: In function ‘main’:
        main.c:1:14: error: ‘x’ undeclared (first use in this function)
            1 | int main() { x; }
              |              ^
        main.c:1:14: note: each undeclared identifier is reported only once for each function it appears in
    - command: gcc nothing.c
      exit: 1
      output: |
        cc1: fatal error: nothing.c: No such file or directory
        compilation terminated.
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [cc, ldd]
  setup: |
    mkdir vendor && echo "int price(void);" > vendor/shop.h
    echo "int price(void) { return 0; }" | cc -shared -fPIC -x c - -o vendor/libshop.so
    printf '#include <shop.h>\nint main() { return price(); }\n' > main.c
  command: cc -c main.c
  fix: cc -I vendor -c main.c
  check: |
    test -f main.o
