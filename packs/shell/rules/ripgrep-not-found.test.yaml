examples:
  fires:
    - command: rg 'total|price' src > found
      exit: 127
      output: 'bash: line 1: rg: command not found'
    - command: rg TODO
      exit: 127
      output: 'sh: 1: rg: not found'
    - command: rg TODO
      exit: 127
      output: 'zsh:1: command not found: rg'
    - command: rg foo -g '*.txt'
      exit: 127
      output: 'bash: line 1: rg: command not found'
  silent:
    - command: grep -r nothing src
      exit: 1
scenario:
  needs: [bash]
  setup: |
    mkdir src && echo price > src/a.py
    mkdir "$HOME/few" && ln -s $(type -P grep) "$HOME/few" && export PATH="$HOME/few"
  command: rg 'total|price' src > found
  fix: grep -rnE 'total|price' src > found
  check: |
    grep a.py found
