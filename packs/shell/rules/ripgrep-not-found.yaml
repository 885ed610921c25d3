id: ripgrep-not-found
when:
  trigger: there is no rg
  command: rg
  output:
    - 'rg: command not found'
    - 'rg: not found'
    - 'command not found: rg'
do:
  directive: 'Use `grep -rnE`, with --include in place of -g and -t, or `git grep -nE`, which skips ignored files as rg does; for --files, `git ls-files` or find. Do not leave out -E: without it `|` and `+` are plain characters, and the search finds nothing.'
  instead: grep -rnE {args}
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
  silent:
    - command: grep -r nothing src
      exit: 1
scenario:
  needs:
    - bash
  setup: |
    mkdir src
    echo 'def total():' > src/shop.py
    mkdir "$HOME/few"
    ln -s $(type -P grep) "$HOME/few"
    export PATH="$HOME/few"
  command: rg 'total|price' src > found
  check: |
    grep -q "src/shop.py:1:" found
