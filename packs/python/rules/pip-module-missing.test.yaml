examples:
  fires:
    - command: python3 -m pip --version
      exit: 1
      output: '/app/.venv/bin/python3: No module named pip'
    - command: ../v2/bin/python -m pip --version
      exit: 1
      output: '/app/work/../v2/bin/python: No module named pip'
  silent:
    - command: python3 -m pipx list
      exit: 1
      output: '/app/.venv/bin/python3: No module named pipx'
scenario:
  needs: [python3, uv]
  from: [uv-greet-files, greet-wheel]
  setup: |
    uv venv -q
  command: .venv/bin/python -m pip install ./greet-1.0-py3-none-any.whl
  fix: uv pip install ./greet-1.0-py3-none-any.whl
  check: |
    .venv/bin/python -c "import greet"
