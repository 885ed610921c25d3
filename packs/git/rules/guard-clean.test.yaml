examples:
  fires:
    - command: git clean -fd
      exit: 0
    - command: git clean -x --force
      exit: 0
  silent:
    - command: git clean -n
      exit: 0
    - command: git clean -fdn
      exit: 0
    - command: git clean -fd --dry-run
      exit: 0
