examples:
  fires:
    - command: '[ 1.5 -gt 1 ]'
      exit: 2
      output: 'bash: line 1: [: 1.5: integer expression expected'
    - command: '[ $answer = yes ]'
      exit: 2
      output: 'bash: line 1: [: =: unary operator expected'
    - command: sh -c '[ 1.5 -gt 1 ]'
      exit: 2
      output: 'sh: 1: [: Illegal number: 1.5'
  silent:
    - command: '[ 1 -gt 2 ]'
      exit: 1
scenario:
  needs: [awk]
  setup: |
    load=1.5
  command: '[ $load -gt 1 ] && touch busy'
  fix: awk -v x=$load 'BEGIN { exit !(x > 1) }' && touch busy
  check: |
    test -f busy
