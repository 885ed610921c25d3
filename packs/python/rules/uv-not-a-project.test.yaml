examples:
  fires:
    - command: uv sync
      exit: 2
      output: |
        error: No `pyproject.toml` found in current directory or any parent directory
        hint: To create a project, run `uv init`.
  silent:
    - command: uv sync
      exit: 2
      output: |
        warning: Failed to parse `pyproject.toml` during settings discovery:
          TOML parse error at line 1, column 2
            |
          1 | [
scenario:
  needs: [python3, uv]
  from: [uv-greet-files, greet-wheel]
  setup: |
    uv venv -q
  command: uv add ./greet-1.0-py3-none-any.whl
  fix: uv pip install ./greet-1.0-py3-none-any.whl
  check: |
    .venv/bin/python -c "import greet"
    test ! -e pyproject.toml
