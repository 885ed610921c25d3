examples:
  fires:
    - command: ruff format --check shop.py
      exit: 1
      output: |
        unformatted: File would be reformatted
         --> shop.py:1:6
  silent:
    - command: ruff format --check nothing.py
      exit: 2
      output: |
        io: /app/nothing.py: No such file or directory (os error 2)
        --> nothing.py:1:1
scenario:
  - name: one of two files is named
    needs: [ruff]
    setup: |
      touch ruff.toml
      echo 'total=1' > shop.py
      cp shop.py other.py
    command: ruff format --check shop.py
    check: |
      grep -x 'total = 1' shop.py
      grep total=1 other.py
  - name: in a virtual environment, with a diff
    needs: [ruff]
    setup: |
      touch ruff.toml
      echo 'total=1' > shop.py
      mkdir -p .venv/bin
      ln -s "$(type -P ruff)" .venv/bin
      export PATH=/usr/bin:/bin
    command: .venv/bin/ruff format --check --diff .
    check: |
      grep -x 'total = 1' shop.py
  - name: the project formats with Black
    needs: [ruff]
    setup: |
      printf '[tool.ruff]\n[tool.black]\n' > pyproject.toml
      echo 'total=1' > shop.py
    command: ruff format --check .
    expect: no-fix
  - name: only a hook names Black
    needs: [ruff]
    setup: |
      touch ruff.toml
      echo 'repos: [{repo: https://github.com/psf/black}]' > .pre-commit-config.yaml
      echo 'total=1' > shop.py
    command: ruff format --check .
    expect: no-fix
