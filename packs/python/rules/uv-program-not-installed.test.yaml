examples:
  fires:
    - command: uv run mypy .
      exit: 2
      output: |
        Using CPython 3.11.2 interpreter at: /usr/bin/python3
        Creating virtual environment at: .venv
        error: Failed to spawn: mypy
          cause: No such file or directory (os error 2)
  silent:
    - command: uv run python -c "1/0"
      exit: 1
      output: |
        Using CPython 3.11.2 interpreter at: /usr/bin/python3
        Creating virtual environment at: .venv
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ZeroDivisionError: division by zero
scenario:
  needs: [python3, uv]
  from: uv-greet-files
  setup: |
    echo 'def main(): open("ran", "w")' > wheel/greet.py
    printf '[console_scripts]\ngreet = greet:main\n' > wheel/greet-1.0.dist-info/entry_points.txt
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
    rm -r wheel
    printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n[project.optional-dependencies]\ndev = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' > pyproject.toml
  command: uv run greet
  fix: uv run --extra dev greet
  check: |
    test -f ran
