format: 2
id: module-not-found
tags: [common, restates-error]
when:
  trigger: Python cannot import a module
  output:
    - "ModuleNotFoundError: No module named '"
    - 'ImportError: No module named '
  unless:
    output: in _find_and_load_unlocked ModuleNotFoundError  # see module-named-in-a-setting
  fallback: true
do:
  directive: '`pip` may belong to another interpreter: use `python -m pip`, or the project''s environment (.venv, `uv run`). For local code, set PYTHONPATH. Do not guess a package''s name.'
