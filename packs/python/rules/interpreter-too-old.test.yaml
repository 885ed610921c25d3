examples:
  fires:
    - command: python3 -c "int | None"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'
    - command: python3 -c "import tomllib"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'tomllib'
    - command: python3 -c "from typing import Self"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'Self' from 'typing' (/usr/local/lib/python3.9/typing.py)
    - command: python3 -c "import subprocess; subprocess.run(['true'], capture_output=True)"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/local/lib/python3.6/subprocess.py", line 423, in run
            with Popen(*popenargs, **kwargs) as process:
        TypeError: __init__() got an unexpected keyword argument 'capture_output'
    - command: python3 -c "from __future__ import annotations"
      exit: 1
      output: |
        File "<string>", line 1
        SyntaxError: future feature annotations is not defined
  silent:
    - command: python3 -c "'a' | 1"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        TypeError: unsupported operand type(s) for |: 'str' and 'int'
scenario:
  needs: [python3, python3.8]
  setup: |
    echo 'import tomllib; open("ran", "w")' > main.py
  command: python3.8 main.py
  fix: /usr/bin/python3 main.py
  check: |
    test -f ran
