examples:
  fires:
    - command: cp app.ini conf/local/app.ini
      exit: 1
      output: "cp: cannot create regular file 'conf/local/app.ini': No such file or directory"
    - command: touch shop/__init__.py
      exit: 1
      output: "touch: cannot touch 'shop/__init__.py': No such file or directory"
    - command: cp app.ini conf/
      exit: 1
      output: "cp: cannot create regular file 'conf/': Not a directory"
    - command: cp app.ini conf/local/
      exit: 1
      output: "cp: cannot create regular file 'conf/local/': No such file or directory"
    - command: mv app.ini conf/
      exit: 1
      output: "mv: cannot move 'app.ini' to 'conf/': Not a directory"
    - command: mv app.ini conf/app.ini
      exit: 1
      output: "mv: cannot move 'app.ini' to 'conf/app.ini': No such file or directory"
    - command: ln -s app.ini conf/app.ini
      exit: 1
      output: "ln: failed to create symbolic link 'conf/app.ini': No such file or directory"
  silent:
    - command: cp nothing.ini conf
      exit: 1
      output: "cp: cannot stat 'nothing.ini': No such file or directory"
    - command: cp app.ini db.ini/
      exit: 1
      output: "cp: cannot stat 'db.ini/': Not a directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: a copy
    needs: [ldd]
    setup: |
      echo debug=false > app.ini
    command: cp app.ini conf/local/
    check: |
      cmp app.ini conf/local/app.ini
  - name: the shell may stand in the wrong folder
    needs: [git, ldd]
    from: inside-subfolder
    command: touch cli/index.js
    expect: no-fix
  - name: files in two missing folders
    needs: [ldd]
    command: touch api/main.py web/main.js
    expect: no-fix
