examples:
  fires:
    - command: zsh -fc 'false; status=$?; echo $status > code'
      exit: 1
      output: 'zsh:1: read-only variable: status'
  silent:
    - command: zsh -fc 'readonly limit=1; limit=2'
      exit: 1
      output: 'zsh:1: read-only variable: limit'
scenario:
  needs: [zsh]
  command: zsh -fc 'false; status=$?; echo $status > code'
  fix: zsh -fc 'false; rc=$?; echo $rc > code'
  check: |
    test "$(cat code)" = "1"
