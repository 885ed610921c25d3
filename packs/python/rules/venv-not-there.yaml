id: venv-not-there
when:
  trigger: a virtual environment is activated that does not exist
  output:
    - '{folder}/bin/activate: No such file or directory'
    - 'no such file or directory: {folder}/bin/activate'
do:
  directive: Look for the project's environment with `find . -maxdepth 3 -name pyvenv.cfg`. If there is none, create it and install the declared dependencies. Do not drop the activation and carry on with the system's Python.
  because: Environments are not committed, so a fresh clone or worktree has none.
  run: python3 -m venv {folder}
examples:
  fires:
    - command: source .venv/bin/activate && python3 main.py
      exit: 1
      output: 'bash: line 1: .venv/bin/activate: No such file or directory'
    - command: source venv/bin/activate
      exit: 127
      output: 'zsh:source:1: no such file or directory: venv/bin/activate'
  silent:
    - command: source env.sh
      exit: 1
      output: 'bash: line 1: env.sh: No such file or directory'
scenario:
  needs:
    - python3
  setup: |
    echo 'import sys; print(sys.prefix, file=open("prefix", "w"))' > main.py
  command: source .venv/bin/activate && python3 main.py
  check: |
    grep -Fx "$(pwd -P)/.venv" prefix
