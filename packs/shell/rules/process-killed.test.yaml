examples:
  fires:
    - command: python3 train.py; exit $?
      exit: 137
      output: 'bash: line 1:     4 Killed                  python3 train.py'
  silent:
    - command: python3 train.py
      exit: 1
