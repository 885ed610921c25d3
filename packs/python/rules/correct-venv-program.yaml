format: 3
id: correct-venv-program
when:
  trigger: a program is sure not to be found, and .venv has it
  command: [python, pip, pytest, ruff, mypy, black, isort, flake8, pylint, pyright, coverage, tox, alembic, uvicorn, mkdocs]
  if:
    file: ./.venv/bin/{program}
    not: {program: '{program}'}
do:
  directive: It is only in the project's environment. Run it from .venv/bin.
  instead: .venv/bin/{command}
  guard: fix
  policy: false
