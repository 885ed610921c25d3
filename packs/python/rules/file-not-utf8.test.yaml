examples:
  fires:
    - command: python3 -c "open('menu.txt').read()"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "<frozen codecs>", line 322, in decode
        UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 3: invalid continuation byte
  silent:
    - command: python3 -c "open('other.txt').read()"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        FileNotFoundError: [Errno 2] No such file or directory: 'other.txt'
scenario:
  needs: [python3]
  setup: |
    printf 'caf\xe9\n' > menu.txt
  command: python3 -c "print(open('menu.txt').read())" > out
  fix: python3 -c "print(open('menu.txt', encoding='cp1252').read())" > out
  check: |
    grep café out
