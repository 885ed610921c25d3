examples:
  fires:
    - command: git push --force
      exit: 0
    - command: git push -uf origin topic
      exit: 0
    - command: git push origin +main
      exit: 0
    - command: git push --mirror
      exit: 0
  silent:
    - command: git push -u origin topic
      exit: 0
    - command: git push --force --dry-run
      exit: 0
