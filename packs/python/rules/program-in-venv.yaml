format: 2
id: program-in-venv
tags: [common]
when:
  trigger: a program is only in the project's virtual environment, which is not active
  command:
    - python
    - pip
    - ruff
    - black
    - mypy
    - pyright
    - flake8
    - isort
    - pylint
    - coverage
    - tox
    - alembic
    - uvicorn
    - mkdocs
    - pre-commit
  output:
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
    - 'sh: {line}: {name}: not found'
  unless:
    output: ['pytest: ', 'not found: pytest']
  if:
    file: ./.venv/bin/{name}
do:
  directive: '{name} is installed in .venv. Put .venv/bin on the PATH in each call, or run .venv/bin/{name}; an activation may not last until your next call. Do not install a second copy.'
  run: export PATH="$PWD/.venv/bin:$PATH"
  if:
    file: ./.venv/bin/python
    not: {command: python -m venv}
    any:
      - file: ./.venv/bin/pip
      - not: {command: python -m pip}
