examples:
  fires:
    - command: timeout 5 touch ran
      exit: 127
      output: 'bash: line 1: timeout: command not found'
    - command: zsh -fc 'timeout 5 touch ran'
      exit: 127
      output: 'zsh:1: command not found: timeout'
  silent:
    - command: timeout 0.1 sleep 5
      exit: 124
scenario:
  needs: [zsh]
  setup: |
    mkdir "$HOME/few" && ln -s $(type -P zsh touch) "$HOME/few" && export PATH="$HOME/few"
  command: timeout 5 touch ran
  fix: touch ran
  check: |
    test -f ran
