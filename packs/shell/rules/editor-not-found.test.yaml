examples:
  fires:
    - command: nano config.ini
      exit: 127
      output: 'bash: line 1: nano: command not found'
    - command: nano config.ini
      exit: 127
      output: 'sh: 1: nano: not found'
    - command: nano config.ini
      exit: 127
      output: 'zsh:1: command not found: nano'
    - command: ed -s config.ini
      exit: 127
      output: 'bash: line 1: ed: command not found'
    - command: apply_patch < change.patch
      exit: 127
      output: 'bash: line 1: apply_patch: command not found'
  silent:
    - command: sed -i s/a/b/ config.ini
      exit: 2
      output: "sed: can't read config.ini: No such file or directory"
scenario:
  needs: [bash]
  setup: |
    mkdir "$HOME/few" && ln -s $(type -P cat) "$HOME/few" && export PATH="$HOME/few"
  command: nano app.ini
  fix: |
    cat > app.ini <<'EOF'
    debug=false
    EOF
  check: |
    test "$(cat app.ini)" = "debug=false"
