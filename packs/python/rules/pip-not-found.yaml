id: pip-not-found
tags:
  - common
when:
  trigger: there is no program called pip
  command: pip
  output:
    - 'pip: command not found'
    - 'pip: not found'
    - 'command not found: pip'
    - 'pip3: command not found'
    - 'pip3: not found'
    - 'command not found: pip3'
do:
  directive: Run pip through the interpreter that will import the package. Do not hunt for another pip on the machine, which installs for another Python. In a project with uv.lock, use `uv add` or `uv pip`.
  instead: python3 -m pip {args}
examples:
  fires:
    - command: pip install ./greet-1.0-py3-none-any.whl
      exit: 127
      output: 'bash: line 1: pip: command not found'
    - command: pip install -r requirements.txt
      exit: 127
      output: 'sh: 1: pip: not found'
    - command: pip install -r requirements.txt
      exit: 127
      output: 'zsh:1: command not found: pip'
    - command: pip3 list
      exit: 127
      output: 'bash: line 1: pip3: command not found'
    - command: pip3 list
      exit: 127
      output: 'sh: 1: pip3: not found'
    - command: pip3 list
      exit: 127
      output: 'zsh:1: command not found: pip3'
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs:
    - python3
  setup: |
    mkdir -p wheel/greet-1.0.dist-info
    echo 'WORD = "hello"' > wheel/greet.py
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n' > wheel/greet-1.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
    touch wheel/greet-1.0.dist-info/RECORD
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
    python3 -m venv --without-pip --system-site-packages .venv
    . .venv/bin/activate
    python3 -c "import pip"
    export PATH="$PWD/.venv/bin"
  command: pip install ./greet-1.0-py3-none-any.whl
  check: |
    test -f .venv/lib/*/site-packages/greet.py
