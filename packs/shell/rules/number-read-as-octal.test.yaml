examples:
  fires:
    - command: month=08; echo $((month + 1))
      exit: 1
      output: 'bash: line 1: 08: value too great for base (error token is "08")'
  silent:
    - command: echo $((1 / 0))
      exit: 1
      output: 'bash: line 1: 1 / 0: division by 0 (error token is "0")'
scenario:
  needs: [bash]
  setup: |
    export month=08
  command: bash -c 'echo $((month + 1))' > next
  fix: echo $((10#$month + 1)) > next
  check: |
    test "$(cat next)" = "9"
