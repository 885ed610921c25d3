examples:
  fires:
    - command: sort -t'\t' -k2,2n towns.tsv
      exit: 2
      output: 'sort: multi-character tab ‘\\t’'
    - command: sort -k2 -t '\t' towns.tsv
      exit: 2
      output: 'sort: multi-character tab ‘\\t’'
  silent:
    - command: sort -t', ' towns.tsv
      exit: 2
      output: 'sort: multi-character tab ‘, ’'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [sort, ldd]
  setup: |
    printf 'new york\t20\nbern\t3\n' > towns.tsv
  command: sort -t'\t' -k2,2n towns.tsv > sorted
  check: |
    test "$(cut -f2 sorted | xargs)" = "3 20"
