steps:
  - command: ../v2/bin/python -m pip --version
    exit: 1
    output: '/app/work/../v2/bin/python: No module named pip'
    first: python/pip-module-missing
  - command: cd sub && source .venv/bin/activate
    exit: 1
    output: 'bash: line 1: .venv/bin/activate: No such file or directory'
    first: python/venv-not-there
  - command: python3 -m pkg/a.py
    exit: 1
    output: "/usr/bin/python3: Error while finding module specification for 'pkg/a.py' (ModuleNotFoundError: No module named 'pkg/a'). Try using 'pkg/a' instead of 'pkg/a.py' as the module name."
    first: python/module-given-as-path
  - command: mypy .
    exit: 127
    output: '(eval):1: command not found: mypy'
    given: {files: [.venv/bin/mypy, .venv/bin/python, .venv/bin/pip]}
    first: python/program-in-venv
    fix: export PATH="$PWD/.venv/bin:$PATH"
