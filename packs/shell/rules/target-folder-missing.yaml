id: target-folder-missing
when:
  trigger: a file cannot be created because its folder does not exist
  command:
    - touch
    - cp
    - mv
    - mkdir
    - tee
    - ln
  output:
    - "cannot touch '{path}': No such file or directory"
    - "cannot create regular file '{path}': No such file or directory"
    - 'cannot create directory ‘{path}’: No such file or directory'
    - "cannot create directory '{path}': No such file or directory"
do:
  directive: It is the folder above that is missing. If `pwd` is what you expect, make it with mkdir -p. Do not drop the folder from the path, or create it as a file by copying to its name.
  run: mkdir -p "$(dirname {path})"
examples:
  fires:
    - command: cp app.ini conf/local/app.ini
      exit: 1
      output: "cp: cannot create regular file 'conf/local/app.ini': No such file or directory"
    - command: touch shop/__init__.py
      exit: 1
      output: "touch: cannot touch 'shop/__init__.py': No such file or directory"
    - command: mkdir out/logs
      exit: 1
      output: 'mkdir: cannot create directory ‘out/logs’: No such file or directory'
    - command: mkdir out/logs
      exit: 1
      output: "mkdir: cannot create directory 'out/logs': No such file or directory"
  silent:
    - command: cp nothing.ini conf
      exit: 1
      output: "cp: cannot stat 'nothing.ini': No such file or directory"
scenario:
  needs:
    - bash
  setup: |
    echo debug=false > app.ini
  command: cp app.ini conf/local/app.ini
  check: |
    cmp app.ini conf/local/app.ini
