format: 2
id: module-not-found
tags: [common]
when:
  trigger: Python cannot import a module
  output:
    - "ModuleNotFoundError: No module named '"
    - 'ImportError: No module named '
  unless:
    output: in _find_and_load_unlocked ModuleNotFoundError  # see module-named-in-a-setting
  fallback: true
do:
  directive: "If you have installed it, `pip` probably belongs to another interpreter: compare `pip --version` with `python -m pip --version`, and install with the second. Otherwise run with the project's environment (.venv, `uv run`, `conda env list`), or for local code put the folder above it on PYTHONPATH. Do not guess a package from the module's name: a guess can be anyone's."
