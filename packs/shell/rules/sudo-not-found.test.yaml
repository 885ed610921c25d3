examples:
  fires:
    - command: sudo mkdir -p data/cache
      exit: 127
      output: 'bash: line 1: sudo: command not found'
    - command: sudo apt-get update
      exit: 127
      output: 'sh: 1: sudo: not found'
    - command: sudo apt-get update
      exit: 127
      output: 'zsh:1: command not found: sudo'
    - command: sudo mkdir qq && sudo touch qq/z
      exit: 127
      output: 'bash: line 1: sudo: command not found'
  silent:
    - command: mkdir /usr/data
      exit: 1
      output: 'mkdir: cannot create directory ‘/usr/data’: Read-only file system'
scenario:
  needs: [bash]
  setup: |
    mkdir "$HOME/few" && ln -s $(type -P mkdir) "$HOME/few" && export PATH="$HOME/few"
  command: sudo mkdir -p data/cache
  fix: mkdir -p data/cache
  check: |
    test -d data/cache
