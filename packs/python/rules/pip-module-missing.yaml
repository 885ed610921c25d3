format: 2
id: pip-module-missing
when:
  trigger: the interpreter has no pip
  command: python -m pip
  output: '{python}: No module named pip'
do:
  directive: In a virtual environment, `{python} -m ensurepip --default-pip` adds it with no network; in one that uv made, use `uv pip`. Debian's system Python needs the python3-pip package. Do not use another interpreter's pip, or recreate the environment, which loses what is installed.
