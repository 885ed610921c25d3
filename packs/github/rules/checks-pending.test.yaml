examples:
  fires:
    - command: gh pr checks 7
      exit: 8
      output: |
        test	pending	0	https://github.com/acme/shop/actions/runs/1/job/2
  silent:
    - command: gh pr checks 7
      exit: 1
      output: |
        test	fail	1m9s	https://github.com/acme/shop/actions/runs/1/job/2
