format: 2
id: pip-module-missing
tags: [restates-error]
when:
  trigger: the interpreter has no pip
  command: python -m pip
  output: '{python}: No module named pip'
do:
  directive: In a virtual environment, `{python} -m ensurepip --default-pip` adds it; in one that uv made, use `uv pip`. Another interpreter's pip installs elsewhere.
