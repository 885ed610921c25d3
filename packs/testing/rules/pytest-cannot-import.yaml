format: 2
id: pytest-cannot-import
tags: [common, restates-error]
when:
  trigger: pytest cannot import a test module
  command: [pytest, python -m pytest]
  output: "E ModuleNotFoundError: No module named '{module}'"
  unless:
    command: uv run
  if:
    not: {file: ['./src/{module}/__init__.py', './src/{module}.py']}
do:
  directive: If {module} is the project's own, put its parent folder on PYTHONPATH. If it is a dependency, use the project's environment (.venv/bin/pytest, `uv run`).
  instead: PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}" {command}
  if:
    any:
      - {file: ['./{module}/__init__.py', './{module}.py']}
      - {file: './{module}/*.py', output: ["named 'src'", "named 'app'", "named 'tests'", "named 'scripts'"]}
    not:
      - {file: [uv.lock, poetry.lock, .venv]}
      - {file: './{module}/__init__.py', contains: [importlib, _version import]}
