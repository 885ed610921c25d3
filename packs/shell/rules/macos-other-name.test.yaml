examples:
  fires:
    - command: tac app.log
      exit: 127
      output: |
        zsh:1: command not found: tac
    - command: nproc
      exit: 127
      output: |
        zsh:1: command not found: nproc
    - command: sha256sum a.tgz
      exit: 127
      output: |
        zsh:1: command not found: sha256sum
    - command: md5sum a.tgz
      exit: 127
      output: |
        zsh:1: command not found: md5sum
  silent:
    - command: tac app.log | lnav
      exit: 127
      output: |
        zsh:1: command not found: lnav
