examples:
  fires:
    - command: cp app.ini db.ini conf/
      exit: 1
      output: "cp: target 'conf/': No such file or directory"
    - command: mv app.ini db.ini conf
      exit: 1
      output: "mv: target 'conf': No such file or directory"
    - command: cp -t conf app.ini
      exit: 1
      output: "cp: target directory 'conf': No such file or directory"
  silent:
    - command: cp app.ini db.ini notes
      exit: 1
      output: "cp: target 'notes': Not a directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: a folder
    needs: [ldd]
    setup: |
      echo app > app.ini
      echo db > db.ini
    command: cp app.ini db.ini conf/
    check: |
      cmp app.ini conf/app.ini
      cmp db.ini conf/db.ini
  - name: a name with a space
    needs: [ldd]
    setup: |
      touch app.ini
    command: cp app.ini old app.ini.bak
    expect: no-fix
  - name: the shell may stand in the wrong folder
    needs: [git, ldd]
    from: inside-subfolder
    setup: |
      touch notes
    command: cp version notes docs/
    expect: no-fix
