examples:
  fires:
    - command: git push origin --delete topic
      exit: 0
    - command: git push -d origin v1.0.0
      exit: 0
  silent:
    - command: git push origin topic
      exit: 0
    - command: git push --delete --dry-run origin topic
      exit: 0
