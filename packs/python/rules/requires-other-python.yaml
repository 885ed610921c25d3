format: 2
id: requires-other-python
tags: [restates-error]
when:
  trigger: a package does not support this version of Python
  command: [pip install, python -m pip install]
  output: requires a different Python
do:
  directive: 'Make the environment with an interpreter in that range (`ls /usr/bin/python3*`, `uv python list`). Do not pass --ignore-requires-python or lower the bound: the failure returns at import.'
