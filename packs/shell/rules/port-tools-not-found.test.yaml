examples:
  fires:
    - command: ss -tlnp
      exit: 127
      output: 'bash: line 1: ss: command not found'
    - command: ss -tlnp
      exit: 127
      output: 'sh: 1: ss: not found'
    - command: ss -tlnp
      exit: 127
      output: 'zsh:1: command not found: ss'
    - command: netstat -tlnp
      exit: 127
      output: 'bash: line 1: netstat: command not found'
    - command: netstat -tlnp
      exit: 127
      output: 'sh: 1: netstat: not found'
    - command: netstat -tlnp
      exit: 127
      output: 'zsh:1: command not found: netstat'
    - command: lsof -i :8000
      exit: 127
      output: 'bash: line 1: lsof: command not found'
    - command: lsof -i :8000
      exit: 127
      output: 'sh: 1: lsof: not found'
    - command: lsof -i :8000
      exit: 127
      output: 'zsh:1: command not found: lsof'
  silent:
    - command: ls /proc/net/nothing
      exit: 2
      output: "ls: cannot access '/proc/net/nothing': No such file or directory"
scenario:
  needs: [ss]
  setup: |
    mkdir "$HOME/few" && ln -s $(type -P ss grep) "$HOME/few" && export PATH="$HOME/few"
  command: netstat -ltn > ports
  fix: ss -ltn > ports
  check: |
    grep Port ports
