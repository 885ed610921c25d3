examples:
  fires:
    - command: find . -name *.c
      exit: 1
      output: |
        find: paths must precede expression: `util.c'
        find: possible unquoted pattern after predicate `-name'?
  silent:
    - command: find nothing -name '*.c'
      exit: 1
      output: 'find: ‘nothing’: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [find, ldd]
  setup: |
    touch a.c b.c && mkdir lib && touch lib/c.c
  command: find . -name *.c > found
  fix: find . -name '*.c' > found
  check: |
    grep lib/c.c found
