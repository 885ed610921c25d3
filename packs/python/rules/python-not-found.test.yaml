examples:
  fires:
    - command: python main.py
      exit: 127
      output: 'bash: line 1: python: command not found'
    - command: python main.py
      exit: 127
      output: 'sh: 1: python: not found'
    - command: python main.py
      exit: 127
      output: 'zsh:1: command not found: python'
  silent:
    - command: python3 main.py
      exit: 127
      output: 'bash: line 1: python3: command not found'
    - command: python3 other.py
      exit: 2
      output: "python3: can't open file '/app/other.py': [Errno 2] No such file or directory"
scenario:
  - name: no environment
    needs: [python3]
    setup: |
      echo 'open("ran", "w")' > main.py
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python main.py
    check: |
      test -f ran
  - name: a Poetry project
    needs: [python3]
    setup: |
      touch poetry.lock
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python main.py
    expect: no-fix
  - name: no Python at all
    needs: [python3]
    setup: |
      export PATH=~/none
    command: python main.py
    expect: no-fix
  - name: an install, which would change the system's Python
    needs: [python3]
    setup: |
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python -m pip install greet
    expect: no-fix
  - name: the project pins its Python
    needs: [python3]
    setup: |
      echo 3.9 > .python-version
      mkdir ~/few
      ln -s /usr/bin/python3 ~/few
      export PATH=~/few
    command: python main.py
    expect: no-fix
