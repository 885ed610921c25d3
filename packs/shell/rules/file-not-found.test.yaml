examples:
  fires:
    - command: file data.csv > kind
      exit: 127
      output: 'bash: line 1: file: command not found'
    - command: file data.csv
      exit: 127
      output: 'sh: 1: file: not found'
    - command: file data.csv
      exit: 127
      output: 'zsh:1: command not found: file'
  silent:
    - command: cat nothing
      exit: 1
      output: 'cat: nothing: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: one file
    needs: [ldd]
    setup: &setup |
      echo rows | gzip > data.csv
      mkdir "$HOME/few"
      ln -s $(type -P od grep cat) "$HOME/few"
      export PATH="$HOME/few"
    command: file data.csv > kind
    check: |
      grep "1f 8b" kind
  - name: an option
    needs: [ldd]
    setup: *setup
    command: file --mime-type data.csv
    expect: no-fix
  - name: two files
    needs: [ldd]
    setup: *setup
    command: file data.csv data.csv
    expect: no-fix
