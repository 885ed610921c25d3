examples:
  fires:
    - command: gcc main.c -lsodium
      exit: 1
      output: |
        /usr/bin/ld: cannot find -lsodium: No such file or directory
        collect2: error: ld returned 1 exit status
  silent:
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
  command: cc -I vendor main.c -lshop -o app
  fix: cc -I vendor main.c -L vendor -lshop -o app
  check: |
    LD_LIBRARY_PATH=vendor ./app
