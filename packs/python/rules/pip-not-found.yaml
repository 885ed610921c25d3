format: 2
id: pip-not-found
tags: [common, restates-error]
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
  directive: Run pip through the interpreter that will import the package, as `python3 -m pip`, and install only into a virtual environment. In a project with uv.lock, use `uv add` or `uv pip`. Do not hunt for another pip on the machine, which installs for another Python.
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
