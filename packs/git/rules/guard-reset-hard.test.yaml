examples:
  fires:
    - command: git reset --hard HEAD~1
      exit: 0
    - command: git -C app reset -q --hard origin/main
      exit: 0
  silent:
    - command: git reset --soft HEAD~1
      exit: 0
    - command: git reset --keep HEAD~1
      exit: 0
