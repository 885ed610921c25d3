examples:
  fires:
    - command: echo '7 / 2' | bc -l
      exit: 127
      output: 'bash: line 1: bc: command not found'
    - command: echo '7 / 2' | bc -l
      exit: 127
      output: 'sh: 1: bc: not found'
    - command: echo '7 / 2' | bc -l
      exit: 127
      output: 'zsh:1: command not found: bc'
  silent:
    - command: expr 1 / 0
      exit: 2
      output: 'expr: division by zero'
scenario:
  needs: [awk]
  setup: |
    mkdir "$HOME/few" && ln -s $(type -P awk cat) "$HOME/few" && export PATH="$HOME/few"
  command: echo '7 / 2' | bc -l > half
  fix: awk 'BEGIN { print 7 / 2 }' > half
  check: |
    test "$(cat half)" = "3.5"
