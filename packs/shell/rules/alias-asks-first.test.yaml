examples:
  fires:
    - command: cp new.ini app.ini
      exit: 1
      output: |
        overwrite app.ini? (y/n [n]) not overwritten
    - command: cp new.ini app.ini
      exit: 0
      output: |
        cp: overwrite 'app.ini'?
  silent:
    - command: cp -i new.ini app.ini
      exit: 1
      output: |
        overwrite app.ini? (y/n [n]) not overwritten
scenario:
  setup: |
    echo new > new.ini && echo old > app.ini
    shopt -s expand_aliases
    alias cp='cp -i'
  command: cp new.ini app.ini
  fix: command cp new.ini app.ini
  check: |
    grep new app.ini
