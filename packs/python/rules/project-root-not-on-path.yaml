id: project-root-not-on-path
tags:
  - common
when:
  trigger: a script in a subfolder cannot import the project's top-level package
  command: python
  output:
    - No module named 'src'
    - No module named 'tests'
    - No module named 'scripts'
    - No module named 'app'
    - No module named 'utils'
    - No module named 'lib'
do:
  directive: From the project's root, put that folder on PYTHONPATH or run the script as `python -m package.module`. Do not add sys.path lines to the source or move the script.
  because: Python searches the script's own folder, not the current one.
  run: export PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}"
examples:
  fires:
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import src.shop; open("ran", "w")
            ^^^^^^^^^^^^^^^
        ModuleNotFoundError: No module named 'src'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import tests.helpers
        ModuleNotFoundError: No module named 'tests'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import scripts.helpers
        ModuleNotFoundError: No module named 'scripts'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import app.helpers
        ModuleNotFoundError: No module named 'app'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import utils.helpers
        ModuleNotFoundError: No module named 'utils'
    - command: python3 tools/report.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/tools/report.py", line 1, in <module>
            import lib.helpers
        ModuleNotFoundError: No module named 'lib'
  silent:
    - command: python3 -c "import application"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'application'
scenario:
  needs:
    - python3
  setup: |
    mkdir src tools
    echo 'TOTAL = 3' > src/shop.py
    echo 'import src.shop; open("ran", "w")' > tools/report.py
    cp tools/report.py before
  command: python3 tools/report.py
  check: |
    test -f ran
    cmp before tools/report.py
