examples:
  fires:
    - command: find . -type f -exec wc -l {} ;
      exit: 1
      output: "find: missing argument to `-exec'"
    - command: find . -type f -exec cp {} /tmp +
      exit: 1
      output: "find: missing argument to `-exec'"
  silent:
    - command: find nothing -exec wc -l {} +
      exit: 1
      output: 'find: ‘nothing’: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [find, ldd]
  setup: |
    touch a.c b.c && mkdir lib && touch lib/c.c
  command: find . -name '*.c' -exec wc -l {} > sizes
  fix: find . -name '*.c' -exec wc -l {} + > sizes
  check: |
    grep lib/c.c sizes
