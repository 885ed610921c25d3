format: 2
id: pytest-src-layout
when:
  trigger: pytest cannot import the project's package, which lies under src
  command: [pytest, python -m pytest]
  output: "E ModuleNotFoundError: No module named '{module}'"
  if:
    file: ['./src/{module}/__init__.py', './src/{module}.py']
do:
  directive: '{module} is the project''s own code, and is not installed here. Use the project''s environment, or put src on PYTHONPATH. Do not install a package of that name.'
  instead: PYTHONPATH="$PWD/src${PYTHONPATH:+:$PYTHONPATH}" {command}
  if:
    not:
      - {file: [uv.lock, poetry.lock, .venv]}
      - {file: './src/{module}/__init__.py', contains: [importlib, _version import]}
