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
  - name: it is in .venv
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      echo 'def test_total(): open("ran", "w")' > test_shop.py
      touch uv.lock
      mkdir -p .venv/bin
      ln -s $(type -P pytest) .venv/bin
      ln -s /usr/bin/python3 .venv/bin/python
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: pytest test_shop.py
    check: |
      test -f ran
  - name: it is nowhere
    needs: [python3]
    setup: |
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: pytest
    expect: no-fix
  - name: the environment was made on another machine
    needs: [python3]
    setup: |
      mkdir -p .venv/bin
      echo '#!/opt/gone/python' > .venv/bin/pytest
      ln -s /opt/gone/python .venv/bin
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: pytest
    expect: no-fix
