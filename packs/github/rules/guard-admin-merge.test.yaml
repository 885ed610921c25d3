examples:
  fires:
    - command: gh pr merge 7 --squash --admin
      exit: 0
      given: {ran: git push}
  silent:
    - command: gh pr merge 7 --squash --admin
      exit: 0
      given: {ran: gh pr checks 7}
    - command: gh pr merge 7 --squash --auto
      exit: 0
