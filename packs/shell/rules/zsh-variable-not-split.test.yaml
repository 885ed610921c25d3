examples:
  fires:
    - command: zsh -fc 'run="mkdir -p"; $run out/logs'
      exit: 127
      output: 'zsh:1: command not found: mkdir -p'
  silent:
    - command: zsh -fc 'nothing; echo -n done'
      exit: 127
      output: |
        zsh:1: command not found: nothing
        -n done
    - command: zsh -f check.sh
      exit: 127
      output: |
        check.sh:1: command not found: nothing
        --- next ---
    - command: zsh -fc 'nothing -l'
      exit: 127
      output: 'zsh:1: command not found: nothing'
scenario:
  needs: [zsh]
  command: zsh -fc 'run="mkdir -p"; $run out/logs'
  fix: zsh -fc 'run=(mkdir -p); "${run[@]}" out/logs'
  check: |
    test -d out/logs
