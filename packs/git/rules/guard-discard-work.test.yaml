examples:
  fires:
    - command: git rm -f src/app.py
      exit: 0
    - command: git reflog expire --expire=now --all
      exit: 0
  silent:
    - command: git rm --cached .env
      exit: 0
    - command: git gc
      exit: 0
    - command: git reset --hard
      exit: 0
