examples:
  fires:
    - command: mkdir out/logs
      exit: 1
      output: 'mkdir: cannot create directory ‘out/logs’: No such file or directory'
    - command: mkdir out/logs
      exit: 1
      output: "mkdir: cannot create directory 'out/logs': No such file or directory"
    - command: cp -r site out/www
      exit: 1
      output: "cp: cannot create directory 'out/www': No such file or directory"
  silent:
    - command: mkdir site
      exit: 1
      output: 'mkdir: cannot create directory ‘site’: File exists'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: a copy
    needs: [ldd]
    setup: |
      mkdir site
      echo home > site/index.html
    command: cp -r site out/www
    check: |
      cmp site/index.html out/www/index.html
  - name: the shell may stand in the wrong folder
    needs: [git, ldd]
    from: inside-subfolder
    command: mkdir cli/commands
    expect: no-fix
  - name: one of the folders was made, and a retry would stop at it
    needs: [ldd]
    command: mkdir logs out/www
    expect: no-fix
