id: module-not-found
tags:
  - common
when:
  trigger: Python cannot import a module
  output:
    - "ModuleNotFoundError: No module named '"
    - 'ImportError: No module named '
do:
  directive: "If it is a dependency, run with the project's environment (.venv, `uv run`, `conda env list`) or install what the project declares, with `python -m pip` of this same interpreter. If it is local code, check that the file exists and that the folder above it is on PYTHONPATH. Do not guess a package from the module's name: they often differ, and a guess can be anyone's."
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
unproven: 'The cure needs judgement: which environment or package is meant.'
