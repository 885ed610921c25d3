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
  directive: Use python3, or the project's own environment if it has one (.venv/bin/python, `uv run`). Do not make an alias, which scripts and later calls do not see, or install Python 2.
  because: Debian, Ubuntu and macOS ship only the name python3.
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
