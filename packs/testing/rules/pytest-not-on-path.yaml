format: 2
id: pytest-not-on-path
tags: [common]
when:
  trigger: there is no program called pytest
  command: pytest
  output:
    - 'pytest: command not found'
    - 'pytest: not found'
    - 'command not found: pytest'
  fallback: true  # the python pack knows how to reach the environments of uv and Poetry
do:
  directive: Use the project's environment (.venv/bin/pytest, `uv run pytest`), `python3 -m pytest`, or the project's own runner. Plain python on a test file exits 0 and runs no test.
  run: export PATH="$PWD/.venv/bin:$PATH"
  if:
    file: ./.venv/bin/pytest
    all: [{file: ./.venv/bin/python}]
