examples:
  fires:
    - command: grep -n '->' main.c
      exit: 2
      output: |
        grep: invalid option -- '>'
        Usage: grep [OPTION]... PATTERNS [FILE]...
        Try 'grep --help' for more information.
    - command: grep '- [ ]' main.c
      exit: 2
      output: |
        grep: invalid option -- ' '
        Usage: grep [OPTION]... PATTERNS [FILE]...
        Try 'grep --help' for more information.
    - command: grep -r '--verbose' .
      exit: 2
      output: |
        grep: unrecognized option '--verbose'
        Usage: grep [OPTION]... PATTERNS [FILE]...
        Try 'grep --help' for more information.
  silent:
    - command: grep total nothing.c
      exit: 2
      output: 'grep: nothing.c: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [grep, ldd]
  setup: |
    echo 'p->next' > main.c
  command: grep '->' main.c > found
  fix: grep -e '->' main.c > found
  check: |
    grep next found
