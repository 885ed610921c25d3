examples:
  fires:
    - command: python3 main.py > out.txt
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/main.py", line 1, in <module>
            print("caf\u00e9")
        UnicodeEncodeError: 'ascii' codec can't encode character '\xe9' in position 3: ordinal not in range(128)
    - command: python3 main.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "main.py", line 1, in <module>
            open("menu.txt").read()
          File "/usr/local/lib/python3.6/encodings/ascii.py", line 26, in decode
            return codecs.ascii_decode(input, self.errors)[0]
        UnicodeDecodeError: 'ascii' codec can't decode byte 0xc3 in position 3: ordinal not in range(128)
  silent:
    - command: python3 main.py
      exit: 1
      output: |
        UnicodeEncodeError: 'ascii' codec can't encode character '\xe9' in position 3: ordinal not in range(128)
        During handling of the above exception, another exception occurred:
        Traceback (most recent call last):
          File "/app/main.py", line 4, in <module>
        NameError: name 'quoted' is not defined
    - command: python3 -c "bytes([255]).decode()"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte
scenario:
  needs: [python3]
  setup: |
    export LC_ALL=C PYTHONUTF8=0
    echo 'print("caf\u00e9")' > main.py
  command: python3 main.py > out.txt
  fix: LC_ALL=C.UTF-8 PYTHONUTF8=1 python3 main.py > out.txt
  check: |
    grep -qx café out.txt
