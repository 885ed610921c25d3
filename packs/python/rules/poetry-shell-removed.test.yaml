examples:
  fires:
    - command: poetry shell
      exit: 1
      output: |
        Looks like you're trying to use a Poetry command that is not available.
        Since Poetry (2.0.0), the shell command is not installed by default. You can use,
          - the new env activate command (recommended); or
          - the shell plugin to install the shell command
  silent:
    - command: poetry install
      exit: 1
      output: |
        Poetry could not find a pyproject.toml file in /app or its parents
scenario:
  needs: [python3, poetry]
  setup: |
    export POETRY_KEYRING_ENABLED=false POETRY_VIRTUALENVS_OPTIONS_NO_PIP=true
    printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
    echo 'import sys; assert "pypoetry" in sys.prefix; open("ran", "w")' > main.py
  command: poetry shell && python3 main.py
  fix: poetry run python main.py
  check: |
    test -f ran
