examples:
  fires:
    - command: zsh -fc 'name=HOME; echo ${!name} > value'
      exit: 1
      output: 'zsh:1: bad substitution'
    - command: zsh -fc 'eval "echo \${name,,}"'
      exit: 1
      output: '(eval):1: bad substitution'
    - command: zsh -fc 'mapfile -t lines < /dev/null'
      exit: 127
      output: 'zsh:1: command not found: mapfile'
    - command: zsh -fc 'readarray lines < /dev/null'
      exit: 127
      output: 'zsh:1: command not found: readarray'
    - command: zsh -fc 'shopt -s globstar'
      exit: 127
      output: 'zsh:1: command not found: shopt'
    - command: zsh -fc 'read -a words < /dev/null'
      exit: 1
      output: 'zsh:read:1: bad option: -a'
  silent:
    - command: dash -c 'echo ${name,,}'
      exit: 2
      output: 'dash: 1: Bad substitution'
scenario:
  needs: [zsh]
  command: zsh -fc 'name=HOME; echo ${!name} > value'
  fix: |
    bash <<'EOF'
    name=HOME; echo ${!name} > value
    EOF
  check: |
    test "$(cat value)" = "$HOME"
