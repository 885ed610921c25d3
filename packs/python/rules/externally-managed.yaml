format: 2
id: externally-managed
tags: [common]
when:
  trigger: pip refuses to install into the system's Python
  command: [pip install, python -m pip install]
  output:
    - externally-managed-environment
    - See PEP 668 for the detailed specification
do:
  directive: '--user and `python3 -m pip` are refused too. Use `uv run --with PACKAGE` for one run, `uvx` or `pipx` for a program, or else a virtual environment, and run its python by path. Do not override the refusal.'
  instead: python3 -m venv .venv && . .venv/bin/activate && python3 -m pip install {args}
  if:
    any:
      - {file: ./pyproject.toml}
      - {file: ./setup.py}
      - {file: ./requirements*.txt}
      - {file: ./*.py}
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
          - .python-version
          - .tool-versions
          - '*mise.toml'
      - {file: pyproject.toml, contains: ['[tool.poetry', '[tool.uv', '[tool.hatch.envs']}
      - command:
          - pip --user
          - python -m pip --user
          - pip install pip
          - python -m pip install pip
          - sudo
          - git add
          - uv
