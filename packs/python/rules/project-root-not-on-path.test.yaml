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
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/local/lib/python3.11/os.py)
scenario:
  - name: from the root
    needs: [python3]
    setup: |
      mkdir shop tools
      touch shop/__init__.py
      echo 'import shop; open("ran", "w")' > tools/report.py
      cp tools/report.py before
    command: python3 tools/report.py
    check: |
      test -f ran
      cmp before tools/report.py
  - name: from the script's own folder
    needs: [python3]
    setup: |
      git init -q
      mkdir shop tools
      touch shop/__init__.py
      echo 'import shop; open("ran", "w")' > tools/report.py
      cd tools
    command: python3 report.py
    expect: no-fix
  - name: a folder is named like a missing dependency
    needs: [python3]
    setup: |
      mkdir alembic
      echo 'import alembic' > alembic/env.py
    command: python3 alembic/env.py
    expect: silent
  - name: Python is told to ignore the environment
    needs: [python3]
    setup: |
      mkdir shop tools
      touch shop/__init__.py
      echo 'import shop; open("ran", "w")' > tools/report.py
      cp tools/report.py before
    command: python3 -I tools/report.py
    expect: no-fix
  - name: the line sets PYTHONPATH itself
    needs: [python3]
    setup: |
      mkdir shop tools
      touch shop/__init__.py
      echo 'import shop; open("ran", "w")' > tools/report.py
      cp tools/report.py before
      mkdir extra
      touch extra/greet.py
      perl -pi -e 'print "import greet\n" if $. == 1' tools/report.py
    command: PYTHONPATH=extra python3 tools/report.py
    check: |
      test -f ran
