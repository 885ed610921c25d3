examples:
  fires:
    - command: python main.py
      exit: 127
      output: 'bash: line 1: python: command not found'
    - command: sh -c 'mypy .'
      exit: 127
      output: 'sh: 1: mypy: not found'
    - command: zsh -c 'mypy .'
      exit: 127
      output: 'zsh:1: command not found: mypy'
  silent:
    - command: ruff check nothing.py
      exit: 1
      output: |
        E902 No such file or directory (os error 2)
        --> nothing.py:1:1
        Found 1 error.
scenario:
  - name: a fresh clone, from a subfolder
    needs: [python3, uv]
    from: [uv-greet-files, greet-wheel]
    setup: |
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\ndependencies = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
      mkdir tools
      cd tools
      echo 'import greet; open("ran", "w")' > main.py
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: python main.py
    check: |
      test -f ran
      test ! -e .venv
  - name: the project does not declare it
    needs: [python3, uv]
    setup: |
      touch uv.lock
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: mypy .
    expect: silent
  - name: it is in an extra
    needs: [python3, uv]
    setup: |
      export UV_OFFLINE=1
      mkdir -p wheel/mypy-1.0.dist-info
      touch wheel/mypy.py wheel/mypy-1.0.dist-info/RECORD
      printf 'Metadata-Version: 2.1\nName: mypy\nVersion: 1.0\n' > wheel/mypy-1.0.dist-info/METADATA
      printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/mypy-1.0.dist-info/WHEEL
      (cd wheel && python3 -m zipfile -c ../mypy-1.0-py3-none-any.whl *)
      rm -r wheel
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n[project.optional-dependencies]\ndev = ["mypy"]\n[tool.uv.sources]\nmypy = { path = "mypy-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: mypy .
    expect: no-fix
  - name: uv is not installed
    needs: [python3]
    setup: |
      touch uv.lock
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python main.py
    expect: silent
  - name: it is in a group that is not installed by default
    needs: [python3, uv]
    setup: |
      export UV_OFFLINE=1
      mkdir -p wheel/mypy-1.0.dist-info
      touch wheel/mypy.py wheel/mypy-1.0.dist-info/RECORD
      printf 'Metadata-Version: 2.1\nName: mypy\nVersion: 1.0\n' > wheel/mypy-1.0.dist-info/METADATA
      printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/mypy-1.0.dist-info/WHEEL
      (cd wheel && python3 -m zipfile -c ../mypy-1.0-py3-none-any.whl *)
      rm -r wheel
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n[dependency-groups]\nlint = ["mypy"]\n[tool.uv.sources]\nmypy = { path = "mypy-1.0-py3-none-any.whl" }\n' > pyproject.toml
      uv lock -q
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: mypy .
    expect: no-fix
  - name: a module that uv's environment may lack
    needs: [python3, uv]
    setup: |
      touch uv.lock
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: python -m pip install greet
    expect: no-fix
