format: 2
id: module-in-uv-project
tags: [common]
when:
  trigger: Python runs outside the environment of a uv project
  command: python
  output:
    - No module named '{module}'
    - ': No module named {module}'
  unless:
    command: [uv run, uvx, poetry run, pipenv run, pdm run, hatch run, pixi run, conda run]
  if:
    file: uv.lock
    program: uv
    any:
      - {file: ['.venv/lib/*/site-packages/{module}', '.venv/lib/*/site-packages/{module}[.-]*']}
      - {file: uv.lock, contains: 'name = "{module}"'}
      - {not: {file: .venv}}
    not: {file: ['./.venv/lib/*/site-packages/{module}', './.venv/lib/*/site-packages/{module}[.-]*']}
do:
  directive: 'This is a uv project: run Python as `uv run python`, here and in later calls, with --extra or --group if pyproject.toml lists the package there. Do not install it with pip.'
  instead: uv run python {args}
  if:
    - {file: ['.venv/lib/*/site-packages/{module}', '.venv/lib/*/site-packages/{module}[.-]*']}
    - file: uv.lock
      contains: name = "{module}"
      not:
        - {file: .venv}
        # A plain `uv run` leaves out extras, other groups and other members of a workspace.
        - {file: uv.lock, contains: [provides-extras, 'members = [']}
        - {file: pyproject.toml, contains: ["\ntest = [", "\ntests = [", "\nlint = [", "\ndocs = [", "\ntyping = [", "\ntypes = [", default-groups]}
