examples:
  fires:
    - command: echo $((1.5 * 2))
      exit: 1
      output: 'bash: line 1: 1.5 * 2: syntax error: invalid arithmetic operator (error token is ".5 * 2")'
  silent:
    - command: echo $((1 / 0))
      exit: 1
      output: 'bash: line 1: 1 / 0: division by 0 (error token is "0")'
scenario:
  needs: [awk]
  command: bash -c 'echo $((1.5 * 3))' > product
  fix: awk -v x=1.5 'BEGIN { print x * 3 }' > product
  check: |
    test "$(cat product)" = "4.5"
