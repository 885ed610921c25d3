examples:
  fires:
    - command: ln -s new.ini app.ini
      exit: 1
      output: "ln: failed to create symbolic link 'app.ini': File exists"
  silent:
    - command: ln -s app.ini conf/app.ini
      exit: 1
      output: "ln: failed to create symbolic link 'conf/app.ini': No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [ldd]
  setup: |
    mkdir v1 v2 && touch v2/app && ln -s missing current
  command: ln -s v2 current
  fix: ln -sfn v2 current
  check: |
    test -f current/app
