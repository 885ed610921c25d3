examples:
  fires:
    - command: git stash clear
      exit: 0
    - command: git stash drop
      exit: 0
  silent:
    - command: git stash list
      exit: 0
    - command: git stash pop
      exit: 0
