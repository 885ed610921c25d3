format: 2
id: venv-not-there
tags: [restates-error]
when:
  trigger: a virtual environment is activated that does not exist
  output:
    - '{folder}/bin/activate: No such file or directory'
    - 'no such file or directory: {folder}/bin/activate'
do:
  directive: The path is relative to the current folder, after any cd. Look for the project's environment from its root, with `find . -maxdepth 3 -name pyvenv.cfg`. Only if there is none, create it with `python3 -m venv` and install the declared dependencies. Do not drop the activation and carry on with the system's Python.
  because: Environments are not committed, so a fresh clone or worktree has none.
