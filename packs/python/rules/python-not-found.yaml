format: 2
id: python-not-found
tags: [common, restates-error]
when:
  trigger: there is no program called python
  command: python
  output:
    - 'python: command not found'
    - 'python: not found'
    - 'command not found: python'
  if:
    not:
      - {file: ./.venv/bin/python}
      - {file: uv.lock, program: uv}
do:
  directive: Use python3, or the project's own environment (.venv/bin/python, `uv run`). Scripts and later calls do not see an alias.
  instead: python3 {args}
  if:
    program: python3
    any:
      - {not: {command: python -m pip install}}
      - {command: python -m venv}
    not:
      file:
        - .venv
        - '*/pyvenv.cfg'
        - uv.lock
        - poetry.lock
        - Pipfile
        - pdm.lock
        - environment.y*ml
        - pixi.toml
        - .python-version
        - .tool-versions
