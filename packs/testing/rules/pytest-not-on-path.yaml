id: pytest-not-on-path
tags:
  - common
when:
  trigger: there is no program called pytest
  command: pytest
  output:
    - 'pytest: command not found'
    - 'pytest: not found'
    - 'command not found: pytest'
do:
  directive: Run it as a module of the project's interpreter (.venv/bin/python, `uv run`); if that lacks it too, use the runner that the project documents. Do not run the test file with plain python, which exits 0 and runs no test.
  instead: python3 -m pytest {args}
examples:
  fires:
    - command: pytest test_shop.py
      exit: 127
      output: 'bash: line 1: pytest: command not found'
    - command: pytest -q
      exit: 127
      output: 'sh: 1: pytest: not found'
    - command: pytest -q
      exit: 127
      output: 'zsh:1: command not found: pytest'
  silent:
    - command: pytest nothing.py
      exit: 4
      output: |
        ERROR: file or directory not found: nothing.py
        ============================= test session starts ==============================
        platform linux -- Python 3.11.2, pytest-7.2.1, pluggy-1.0.0+repack
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.00s =============================
scenario:
  needs:
    - python3
    - pytest
  setup: |
    echo 'def test_total(): open("ran", "w")' > test_shop.py
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    python=$(dirname "$(type -P pytest)")/python3
    test -x "$python"
    mkdir ~/few
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$python" > ~/few/python3
    chmod +x ~/few/python3
    export PATH=~/few
  command: pytest test_shop.py
  check: |
    test -f ran
