examples:
  fires:
    - command: date -d yesterday +%F
      exit: 1
      output: 'date: illegal option -- d'
    - command: stat -c %s app.log
      exit: 1
      output: |
        stat: illegal option -- c
        usage: stat [-FlLnqrsx] [-f format] [-t timefmt] [file ...]
  silent:
    - command: date -d never
      exit: 1
      output: 'date: invalid date ‘never’'
