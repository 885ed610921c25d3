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
  directive: "Install into a virtual environment, and from then on run its python by path. If the project has one, use that (`uv add` or `uv pip install` beside a uv.lock, `poetry add` beside a poetry.lock), and never create another over it. For a program, use `uvx` or `pipx`. Do not override the refusal or delete its marker file: the system's own tools import from there."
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
