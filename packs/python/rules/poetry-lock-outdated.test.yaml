examples:
  fires:
    - command: poetry check --lock
      exit: 1
      output: 'Error: pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry lock` to fix the lock file.'
  silent:
    - command: poetry check
      exit: 1
      output: Poetry could not find a pyproject.toml file in /app or its parents
scenario:
  - name: a dependency was added
    needs: [python3, poetry]
    from: [greet-files, greet-wheel]
    setup: |
      printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
      export POETRY_KEYRING_ENABLED=false POETRY_VIRTUALENVS_OPTIONS_NO_PIP=true
      poetry lock -q
      echo 'greet = { path = "greet-1.0-py3-none-any.whl" }' >> pyproject.toml
    command: poetry check --lock
    check: |
      grep greet poetry.lock
  - name: a project in another folder
    needs: [python3, poetry]
    setup: |
      mkdir api
      cd api
      printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
      printf 'package = []\n[metadata]\nlock-version = "2.1"\npython-versions = "^3.8"\ncontent-hash = "0"\n' > poetry.lock
      cd ..
    command: poetry -C api check --lock
    expect: no-fix
  - name: the project has moved to uv
    needs: [python3, poetry]
    setup: |
      printf '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\n' > pyproject.toml
      printf 'package = []\n[metadata]\nlock-version = "2.1"\npython-versions = "^3.8"\ncontent-hash = "0"\n' > poetry.lock
      touch uv.lock
    command: poetry check --lock
    expect: no-fix
