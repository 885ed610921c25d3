examples:
  fires:
    - command: n=$(grep -c TODO notes || echo 0); [ "$n" -gt 0 ]
      exit: 1
      output: |
        bash: [: 0
        0: integer expression expected
    - command: n=$(grep -c TODO notes || echo 0); expr $((n + 1))
      exit: 1
      output: |
        bash: 0
        0: syntax error in expression (error token is "0")
    - command: n=$(grep -c TODO notes || echo 0); [ "$n" -gt 0 ]
      exit: 1
      output: |
        zsh:[:1: integer expression expected: 0\n0
    - command: n=$(grep -c TODO notes || echo 0); expr $((n + 1))
      exit: 1
      output: |
        zsh:1: bad math expression: operator expected at `0'
  silent:
    - command: '[ "$n" -gt 0 ]'
      exit: 2
      output: 'bash: [: : integer expression expected'
scenario:
  setup: echo done > notes
  command: n=$(grep -c TODO notes || echo 0); [ "$n" -eq 0 ] && touch clean
  fix: n=$(grep -c TODO notes || true); [ "$n" -eq 0 ] && touch clean
  check: test -f clean
