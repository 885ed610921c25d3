examples:
  fires:
    - command: poetry run greet
      exit: 1
      output: |
        Creating virtualenv non-package-mode-dpHMvvt0-py3.11 in /home/dev/.cache/pypoetry/virtualenvs
        Command not found: greet
  silent:
    - command: poetry run python -c "import greet"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'greet'
scenario:
  needs: [python3, poetry]
  from: greet-files
  setup: |
    echo 'def main(): open("ran", "w")' > wheel/greet.py
    printf '[console_scripts]\ngreet = greet:main\n' > wheel/greet-1.0.dist-info/entry_points.txt
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
    rm -r wheel
    export POETRY_KEYRING_ENABLED=false POETRY_VIRTUALENVS_OPTIONS_NO_PIP=true
    printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
    echo 'greet = { path = "greet-1.0-py3-none-any.whl" }' >> pyproject.toml
  command: poetry run greet
  fix: poetry install && poetry run greet
  check: |
    test -f ran
