examples:
  fires:
    - command: git branch -D topic
      exit: 0
    - command: git branch --delete --force topic
      exit: 0
  silent:
    - command: git branch -d topic
      exit: 0
    - command: git branch --list
      exit: 0
