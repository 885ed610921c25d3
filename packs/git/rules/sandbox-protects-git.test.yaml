examples:
  fires:
    - command: git add a.txt
      exit: 128
      output: |
        fatal: Unable to create '/srv/shop/.git/index.lock': Operation not permitted
    - command: git commit -m Fix
      exit: 128
      output: |
        fatal: Unable to create '/srv/shop/.git/index.lock': Read-only file system
    - command: git fetch
      exit: 255
      output: |
        error: cannot open '.git/FETCH_HEAD': Operation not permitted
    - command: git fetch
      exit: 255
      output: |
        error: cannot open '.git/FETCH_HEAD': Read-only file system
  silent:
    - command: git add a.txt
      exit: 128
      output: |
        fatal: Unable to create '/srv/shop/.git/index.lock': File exists.
