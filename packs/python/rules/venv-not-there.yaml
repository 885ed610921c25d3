format: 2
id: venv-not-there
tags: [restates-error]
when:
  trigger: a virtual environment is activated that does not exist
  output:
    - '{folder}/bin/activate: No such file or directory'
    - 'no such file or directory: {folder}/bin/activate'
do:
  directive: Look from the root with `find . -maxdepth 3 -name pyvenv.cfg`; a fresh clone or worktree has none, and needs `python3 -m venv`. Do not go on with the system's Python.
