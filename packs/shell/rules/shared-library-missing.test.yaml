examples:
  fires:
    - command: ./app
      exit: 127
      output: './app: error while loading shared libraries: libshop.so: cannot open shared object file: No such file or directory'
    - command: python3 -c "import ctypes; ctypes.CDLL('libshop.so')"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/lib/python3.11/ctypes/__init__.py", line 376, in __init__
            self._handle = _dlopen(self._name, mode)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^
        OSError: libshop.so: cannot open shared object file: No such file or directory
  silent:
    - command: ./nothing
      exit: 127
      output: 'bash: line 1: ./nothing: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [cc, ldd]
  setup: |
    mkdir vendor && echo "int price(void);" > vendor/shop.h
    echo "int price(void) { return 0; }" | cc -shared -fPIC -x c - -o vendor/libshop.so
    printf '#include <shop.h>\nint main() { return price(); }\n' > main.c
    cc -I vendor main.c -L vendor -lshop -o app
  command: ./app && touch ran
  fix: LD_LIBRARY_PATH=vendor ./app && touch ran
  check: |
    test -f ran
