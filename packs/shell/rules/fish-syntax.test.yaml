examples:
  fires:
    - command: zsh -fc 'for name in a b; touch $name; end'
      exit: 1
      output: "zsh:1: parse error near `end'"
    - command: true; end
      exit: 127
      output: 'bash: line 1: end: command not found'
    - command: true; and echo done
      exit: 127
      output: 'bash: line 1: and: command not found'
  silent:
    - command: zsh -fc 'for x in a; do'
      exit: 1
      output: "zsh:1: parse error near `do'"
scenario:
  needs: [zsh]
  command: zsh -fc 'for name in a b; touch $name; end'
  fix: zsh -fc 'for name in a b; do touch $name; done'
  check: |
    test -f a
    test -f b
