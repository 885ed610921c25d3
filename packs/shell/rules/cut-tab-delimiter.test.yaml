examples:
  fires:
    - command: cut -d'\t' -f2 towns.tsv
      exit: 1
      output: |
        cut: the delimiter must be a single character
        Try 'cut --help' for more information.
    - command: cut -f1 -d "\t" towns.tsv
      exit: 1
      output: |
        cut: the delimiter must be a single character
        Try 'cut --help' for more information.
  silent:
    - command: cut -d', ' -f2 towns.tsv
      exit: 1
      output: |
        cut: the delimiter must be a single character
        Try 'cut --help' for more information.
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [cut, ldd]
  setup: |
    printf 'new york\t20\nbern\t3\n' > towns.tsv
  command: cut -d'\t' -f2 towns.tsv > sizes
  check: |
    test "$(xargs < sizes)" = "20 3"
