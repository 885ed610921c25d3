examples:
  fires:
    - command: grep -oP 'id=\K\d+' app.log
      exit: 2
      output: |
        grep: invalid option -- P
        usage: grep [-abcdDEFGHhIiJLlMmnOopqRSsUVvwXxZz] [-A num] [-B num] [-C[num]]
  silent:
    - command: grep -P '(' /dev/null
      exit: 2
      output: 'grep: missing closing parenthesis'
