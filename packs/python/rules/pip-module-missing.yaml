id: pip-module-missing
when:
  trigger: the interpreter has no pip
  command: python -m pip
  output: '{python}: No module named pip'
do:
  directive: In a virtual environment, `{python} -m ensurepip --default-pip` adds it with no network; in one that uv made, use `uv pip`. Debian's system Python needs the python3-pip package. Do not use another interpreter's pip, or recreate the environment, which loses what is installed.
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
unproven: The cure must run the interpreter that the error names, and a fix never takes its program from output.
