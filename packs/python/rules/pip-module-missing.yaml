id: pip-module-missing
when:
  trigger: the interpreter has no pip
  command: python -m pip
  output: No module named pip
do:
  directive: In a virtual environment, ensurepip adds it with no network; in one that uv made, use `uv pip`. Debian's system Python needs the python3-pip package. Do not recreate the environment, which loses what is installed.
  run: python3 -m ensurepip --default-pip
examples:
  fires:
    - command: python3 -m pip --version
      exit: 1
      output: '/app/.venv/bin/python3: No module named pip'
  silent:
    - command: python3 -m pipx list
      exit: 1
      output: '/app/.venv/bin/python3: No module named pipx'
scenario:
  needs:
    - python3
  setup: |
    python3 -m venv --without-pip .venv
    . .venv/bin/activate
    touch "$(echo .venv/lib/*/site-packages)/installed.py"
  command: python3 -m pip --version
  check: |
    python3 -c "import pip, installed"
