examples:
  fires:
    - command: which grep > where
      exit: 127
      output: 'bash: line 1: which: command not found'
    - command: which python3
      exit: 127
      output: 'sh: 1: which: not found'
  silent:
    - command: which nothing
      exit: 1
scenario:
  - name: one name
    needs: [bash]
    setup: &setup |
      mkdir "$HOME/few"
      ln -s $(type -P grep) "$HOME/few"
      export PATH="$HOME/few"
    command: which grep > where
    check: |
      grep "/few/grep$" where
  - name: an option
    needs: [bash]
    setup: *setup
    command: which -a grep
    expect: no-fix
