examples:
  fires:
    - command: rm -rf src
      exit: 0
    - command: rm -r -f ~/notes
      exit: 0
    - command: find . -name '*.py' -delete
      exit: 0
    - command: rsync -a --delete empty/ src/
      exit: 0
  silent:
    - command: rm notes.tmp
      exit: 0
    - command: echo rm -rf src
      exit: 0
    - command: rsync -an --delete empty/ src/
      exit: 0
