examples:
  fires:
    - command: zsh -fc 'echo === > out; echo done >> out'
      exit: 1
      output: 'zsh:1: == not found'
    - command: zsh -fc '[ a == a ]'
      exit: 1
      output: 'zsh:1: = not found'
  silent:
    - command: zsh -fc 'nothing'
      exit: 127
      output: 'zsh:1: command not found: nothing'
scenario:
  needs: [zsh]
  command: zsh -fc 'echo === > out; echo done >> out'
  fix: zsh -fc "echo '===' > out; echo done >> out"
  check: |
    test "$(xargs < out)" = "=== done"
