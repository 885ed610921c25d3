format: 2
id: script-calls-python
tags: [restates-error]
when:
  trigger: a script or Makefile calls python, and only python3 exists
  output:
    - 'env: ‘python’: No such file or directory'
    - "env: 'python': No such file or directory"
    - 'make: python: No such file or directory'
do:
  directive: Put `PATH="$PWD/.venv/bin:$PATH"` or `uv run` in front. With no environment, link python to python3 in a temporary folder on the PATH. Leave the project's scripts alone.
