examples:
  fires:
    - command: python main.py
      exit: 127
      output: 'bash: line 1: python: command not found'
    - command: sh -c 'mypy .'
      exit: 127
      output: 'sh: 1: mypy: not found'
    - command: zsh -c 'mypy .'
      exit: 127
      output: 'zsh:1: command not found: mypy'
  silent:
    - command: ruff check nothing.py
      exit: 1
      output: |
        E902 No such file or directory (os error 2)
        --> nothing.py:1:1
        Found 1 error.
scenario:
  - name: only python3 is on the PATH
    needs: [python3]
    setup: |
      python3 -m venv --without-pip .venv
      touch $(echo .venv/lib/*)/site-packages/greet.py
      echo 'import greet; open("ran", "w")' > main.py
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python main.py
    check: |
      test -f ran
  - name: the environment lacks it too
    needs: [python3]
    setup: |
      python3 -m venv --without-pip .venv
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: mypy .
    expect: silent
  - name: the next command needs the environment too
    needs: [python3]
    setup: |
      python3 -m venv --without-pip .venv
      printf '#!/bin/sh\n: > ran\n' > .venv/bin/greet
      chmod +x .venv/bin/greet
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python -V && greet
    check: |
      test -f ran
  - name: the environment has no pip
    needs: [python3]
    setup: |
      python3 -m venv --without-pip .venv
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python -m pip install greet
    expect: no-fix
  - name: an earlier command has taken effect
    needs: [python3]
    setup: |
      python3 -m venv --without-pip .venv
      printf '#!/bin/sh\n: > ran\n' > .venv/bin/mypy
      chmod +x .venv/bin/mypy
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python3 -c "print(1)" >> count && mypy .
    check: |
      test -f ran
      test "$(< count)" = 1
