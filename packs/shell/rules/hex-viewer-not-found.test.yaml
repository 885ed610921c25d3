examples:
  fires:
    - command: xxd data.bin > dump
      exit: 127
      output: 'bash: line 1: xxd: command not found'
    - command: xxd data.bin
      exit: 127
      output: 'sh: 1: xxd: not found'
    - command: xxd data.bin
      exit: 127
      output: 'zsh:1: command not found: xxd'
    - command: hexdump -C data.bin
      exit: 127
      output: 'bash: line 1: hexdump: command not found'
    - command: hexdump -C data.bin
      exit: 127
      output: 'sh: 1: hexdump: not found'
    - command: hexdump -C data.bin
      exit: 127
      output: 'zsh:1: command not found: hexdump'
  silent:
    - command: od nothing.bin
      exit: 1
      output: 'od: nothing.bin: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: one file
    needs: [ldd]
    setup: &setup |
      printf 'PK\3\4' > data.bin
      mkdir "$HOME/few"
      ln -s $(type -P od grep) "$HOME/few"
      export PATH="$HOME/few"
    command: xxd data.bin > dump
    check: |
      grep "50 4b 03 04" dump
  - name: a length
    needs: [ldd]
    setup: *setup
    command: xxd -l 16 data.bin
    expect: no-fix
  - name: the other direction
    needs: [ldd]
    setup: *setup
    command: echo 504b | xxd -r -p
    expect: no-fix
