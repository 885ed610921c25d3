examples:
  fires:
    - command: black --check shop.py
      exit: 1
      output: |
        would reformat shop.py
        Oh no! 💥 💔 💥
        1 file would be reformatted.
  silent:
    - command: black --check nothing.py
      exit: 2
      output: |
        Usage: black [OPTIONS] SRC ...
        Try 'black --help' for help.
        Error: Invalid value for 'SRC ...': Path 'nothing.py' does not exist.
scenario:
  - name: a project that uses it
    needs: [black]
    setup: |
      echo '[tool.black]' > pyproject.toml
      echo 'total=1' > shop.py
    command: black --check shop.py
    check: |
      grep -x 'total = 1' shop.py
  - name: a project that does not
    needs: [black]
    setup: |
      echo 'total=1' > shop.py
    command: black --check shop.py
    expect: no-fix
  - name: the project formats with ruff, and only names a style after Black
    needs: [black]
    setup: |
      printf '[tool.isort]\nprofile = "black"\n[tool.ruff.format]\nquote-style = "single"\n' > pyproject.toml
      echo 'total=1' > shop.py
    command: black --check .
    expect: no-fix
