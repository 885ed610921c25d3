format: 2
id: pytest-cannot-import
tags: [common]
when:
  trigger: pytest cannot import a test module
  command: [pytest, python -m pytest]
  output: "E ModuleNotFoundError: No module named '{module}'"
  unless:
    command: uv run
  if:
    not: {file: ['./src/{module}/__init__.py', './src/{module}.py']}
do:
  directive: If {module} is the project's own, put the folder that holds it on PYTHONPATH, or install it with `pip install -e .`; if it is a dependency, use the project's environment (.venv/bin/pytest, `uv run`, `poetry run`). Do not add sys.path lines to the tests or leave the failing files out.
  instead: PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}" {command}
  if:
    any:
      - {file: ['./{module}/__init__.py', './{module}.py']}
      - {file: './{module}/*.py', output: ["named 'src'", "named 'app'", "named 'tests'", "named 'scripts'"]}
    not:
      - {file: [uv.lock, poetry.lock, .venv]}
      - {file: './{module}/__init__.py', contains: [importlib, _version import]}
