examples:
  fires:
    - command: ps aux
      exit: 127
      output: 'bash: line 1: ps: command not found'
    - command: ps aux
      exit: 127
      output: 'sh: 1: ps: not found'
    - command: ps aux
      exit: 127
      output: 'zsh:1: command not found: ps'
    - command: pgrep nginx
      exit: 127
      output: 'bash: line 1: pgrep: command not found'
    - command: pgrep nginx
      exit: 127
      output: 'sh: 1: pgrep: not found'
    - command: pgrep nginx
      exit: 127
      output: 'zsh:1: command not found: pgrep'
    - command: pkill -f server.py
      exit: 127
      output: 'bash: line 1: pkill: command not found'
    - command: pkill -f server.py
      exit: 127
      output: 'sh: 1: pkill: not found'
    - command: pkill -f server.py
      exit: 127
      output: 'zsh:1: command not found: pkill'
  silent:
    - command: pgrep nothing
      exit: 1
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [ldd]
  setup: |
    sleep 29 & pid=$!
    mkdir "$HOME/few" && ln -s $(type -P grep) "$HOME/few" && export PATH="$HOME/few"
  command: pgrep -f sleep > found
  fix: grep -la sleep /proc/[0-9]*/cmdline > found
  check: |
    grep "/$pid/" found
