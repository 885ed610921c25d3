examples:
  fires:
    - command: python3 main.py
      exit: 1
      output: |
        import greet; open("ran", "w")
            ^^^^^^^^^^^^
        ModuleNotFoundError: No module named 'greet'
    - command: python3 -m greet
      exit: 1
      output: '/usr/local/bin/python3: No module named greet'
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/local/lib/python3.11/os.py)
scenario:
  - name: a fresh clone
    needs: [python3, uv]
    from: [uv-greet-files, greet-wheel]
    setup: |
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\ndependencies = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
      echo 'import greet; open("ran", "w")' > main.py
      cp uv.lock lock
    command: python3 main.py
    check: |
      test -f ran
      cmp uv.lock lock
      test ! -e greet.py
  - name: it is in an extra
    needs: [python3, uv]
    from: [uv-greet-files, greet-wheel]
    setup: |
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n[project.optional-dependencies]\ndev = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
    command: python3 -c "import greet"
    expect: no-fix
  - name: the project does not declare it
    needs: [python3, uv]
    setup: |
      touch uv.lock
    command: python3 -c "import greet"
    expect: no-fix
  - name: it is in a group that is not installed by default
    needs: [python3, uv]
    from: [uv-greet-files, greet-wheel]
    setup: |
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n[dependency-groups]\ndocs = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
    command: python3 -c "import greet"
    expect: no-fix
  - name: another member of the workspace declares it
    needs: [python3, uv]
    from: [uv-greet-files, greet-wheel]
    setup: |
      mkdir api
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\ndependencies = ["greet"]\n[tool.uv.sources]\ngreet = { path = "../greet-1.0-py3-none-any.whl" }\n' > api/pyproject.toml
      printf '[project]\nname = "root"\nversion = "1.0"\nrequires-python = ">=3.9"\n[tool.uv.workspace]\nmembers = ["api"]\n' > pyproject.toml
      uv lock -q
    command: python3 -c "import greet"
    expect: no-fix
