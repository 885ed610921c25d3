examples:
  fires:
    - command: source .venv/bin/activate && python3 main.py
      exit: 1
      output: 'bash: line 1: .venv/bin/activate: No such file or directory'
    - command: source venv/bin/activate
      exit: 127
      output: 'zsh:source:1: no such file or directory: venv/bin/activate'
    - command: cd sub && source .venv/bin/activate
      exit: 1
      output: 'bash: line 1: .venv/bin/activate: No such file or directory'
  silent:
    - command: source env.sh
      exit: 1
      output: 'bash: line 1: env.sh: No such file or directory'
scenario:
  needs: [python3]
  setup: |
    python3 -m venv --without-pip .venv
    mkdir api
    echo 'import sys; assert ".venv" in sys.prefix; open("ran", "w")' > api/main.py
    cd api
  command: source .venv/bin/activate && python3 main.py
  fix: source ../.venv/bin/activate && python3 main.py
  check: |
    test -f ran
