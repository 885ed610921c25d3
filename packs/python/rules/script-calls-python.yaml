format: 2
id: script-calls-python
when:
  trigger: a script or Makefile calls python, and only python3 exists
  output:
    - 'env: ‘python’: No such file or directory'
    - "env: 'python': No such file or directory"
    - 'make: python: No such file or directory'
do:
  directive: "Every virtual environment has a python: put `PATH=\"$PWD/.venv/bin:$PATH\"` or `uv run` in front of the command. With none, link python to python3 in a temporary folder and put that on the PATH in the same call. Do not rewrite the project's scripts or link into /usr/bin."
