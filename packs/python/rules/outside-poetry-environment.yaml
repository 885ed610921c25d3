format: 2
id: outside-poetry-environment
when:
  trigger: Python or one of its programs runs outside the environment of a Poetry project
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
    - No module named '{name}'
    - ': No module named {name}'
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
    - 'sh: {line}: {name}: not found'
  unless:
    command: [uv run, uvx, poetry run, pipenv run, pdm run, hatch run, pixi run, conda run]
  if:
    file: poetry.lock
    contains: name = "{name}"
    not:
      file:
        - ./.venv/bin/{name}
        - ./.venv/lib/*/site-packages/{name}
        - ./.venv/lib/*/site-packages/{name}[.-]*
do:
  directive: 'poetry.lock has {name}: put `poetry run` in front, here and in later calls. A fresh checkout needs `poetry install` first.'
