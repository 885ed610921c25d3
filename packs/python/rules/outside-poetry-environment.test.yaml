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
    - command: flake8 .
      exit: 127
      output: 'bash: line 1: flake8: command not found'
    - command: sh -c 'mypy .'
      exit: 127
      output: 'sh: 1: mypy: not found'
    - command: zsh -c 'mypy .'
      exit: 127
      output: 'zsh:1: command not found: mypy'
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/local/lib/python3.11/os.py)
scenario:
  needs: [python3, poetry]
  from: [greet-files, greet-wheel]
  setup: |
    printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
    export POETRY_KEYRING_ENABLED=false POETRY_VIRTUALENVS_OPTIONS_NO_PIP=true
    echo 'greet = { path = "greet-1.0-py3-none-any.whl" }' >> pyproject.toml
    poetry lock -q
    echo 'import greet; open("ran", "w")' > main.py
  command: python3 main.py
  fix: poetry install && poetry run python main.py
  check: |
    test -f ran
