examples:
  fires:
    - command: find . -name '*.log' -printf '%T@ %p\n'
      exit: 1
      output: |
        find: -printf: unknown primary or operator
  silent:
    - command: find . -nmae x
      exit: 1
      output: |
        find: -nmae: unknown primary or operator
