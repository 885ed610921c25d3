examples:
  fires:
    - command: git checkout .
      exit: 0
    - command: git checkout HEAD -- .
      exit: 0
    - command: git checkout -- src/app.py
      exit: 0
    - command: git restore .
      exit: 0
    - command: git switch -f main
      exit: 0
  silent:
    - command: git checkout main
      exit: 0
    - command: git checkout -bfeature
      exit: 0
    - command: git restore --staged .
      exit: 0
