examples:
  fires:
    - command: python3 -c "import pandas"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'pandas'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import shop
        ModuleNotFoundError: No module named 'shop'
    - command: python2 -c "import pandas"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: No module named pandas
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/local/lib/python3.12/os.py)
    - command: cat error.log
      exit: 0
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'pandas'
scenario:
  needs: [python3]
  from: venv-with-greet
  setup: |
    echo 'import greet; open("ran", "w")' > main.py
  command: python3 main.py
  fix: python3 -m pip install ./greet-1.0-py3-none-any.whl && python3 main.py
  check: |
    test -f ran
