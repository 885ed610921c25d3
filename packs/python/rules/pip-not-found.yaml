format: 2
id: pip-not-found
tags: [common, obvious-fix]
when:
  trigger: there is no program called pip
  command: pip
  output:
    - 'pip: command not found'
    - 'pip: not found'
    - 'command not found: pip'
    - 'pip3: command not found'
    - 'pip3: not found'
    - 'command not found: pip3'
  if:
    not: {file: [./.venv/bin/pip]}
do:
  directive: Use `python3 -m pip`, in a virtual environment; with a uv.lock, `uv add` or `uv pip`. Another pip on the machine installs for another Python.
  instead: python3 -m pip {args}
  if:
    program: pip3
    not:
      - file:
          - .venv
          - '*/pyvenv.cfg'
          - uv.lock
          - poetry.lock
          - Pipfile
          - pdm.lock
          - environment.y*ml
          - pixi.toml
      - {command: [pip install, pip uninstall]}
