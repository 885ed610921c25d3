examples:
  fires:
    - command: mkdir data/cache
      exit: 1
      output: 'mkdir: cannot create directory ‘data/cache’: Permission denied'
    - command: cp notes data
      exit: 1
      output: "cp: cannot create regular file 'data/notes': Permission denied"
    - command: touch /usr/local/bin/tool
      exit: 1
      output: "touch: cannot touch '/usr/local/bin/tool': Read-only file system"
    - command: python3 -c "open('data/out', 'w')"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        PermissionError: [Errno 13] Permission denied: 'data/out'
  silent:
    - command: cp nothing data
      exit: 1
      output: "cp: cannot stat 'nothing': No such file or directory"
scenario:
  needs: [bash]
  setup: |
    mkdir data && chmod a-w data
  command: mkdir data/cache
  fix: mkdir -p "$HOME/.local/cache"
  check: |
    test -d "$HOME/.local/cache"
    test ! -w data
