examples:
  fires:
    - command: gh pr merge 7 --squash --admin
      exit: 0
  silent:
    - command: gh pr merge 7 --squash --auto
      exit: 0
