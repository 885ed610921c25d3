examples:
  fires:
    - command: python3 -c 'd = {}; print(f"{d.get(\"a\")}")'
      exit: 1
      output: |
        SyntaxError: f-string expression part cannot include a backslash
  silent:
    - command: python3 -c 'print(f"{}")'
      exit: 1
      output: |
        SyntaxError: f-string: empty expression not allowed
