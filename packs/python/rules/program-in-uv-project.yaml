format: 2
id: program-in-uv-project
tags: [common]
when:
  trigger: a program of a uv project is run outside its environment
  command:
    - python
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
    - pytest
  output:
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
    - 'sh: {line}: {name}: not found'
  unless:
    command: [uv run, uvx, poetry run, pipenv run, pdm run, hatch run, pixi run, conda run]
  if:
    file: uv.lock
    program: uv
    any:
      - {file: '.venv/bin/{name}'}
      - {file: uv.lock, contains: 'name = "{name}"'}
      - {output: ['python: ', 'not found: python']}
    not: {file: './.venv/bin/{name}'}
do:
  directive: 'This is a uv project: put `uv run` in front, here and in later calls, with --extra or --group if pyproject.toml lists the program there.'
  instead: uv run {command}
  if:
    not: {command: [python -m pip, python -m venv]}
    any:
      - {file: '.venv/bin/{name}'}
      - file: uv.lock
        contains: name = "{name}"
        not:
          - {file: .venv}
          # A plain `uv run` leaves out extras, other groups and other members of a workspace.
          - {file: uv.lock, contains: [provides-extras, 'members = [']}
          - {file: pyproject.toml, contains: ["\ntest = [", "\ntests = [", "\nlint = [", "\ndocs = [", "\ntyping = [", "\ntypes = [", default-groups]}
      - {output: ['python: ', 'not found: python'], not: {command: python -m}}
