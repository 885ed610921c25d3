examples:
  fires:
    - command: /app/run.sh
      exit: 126
      output: 'bash: line 1: /app/run.sh: Permission denied'
    - command: echo done > data/result.txt
      exit: unknown
      output: 'bash: data/result.txt: Permission denied'
    - command: tools/build.sh
      exit: 126
      output: 'bash: line 1: tools/build.sh: Permission denied'
    - command: sh -c tools/build.sh
      exit: 126
      output: 'sh: 1: tools/build.sh: Permission denied'
  silent:
    - command: /app/nothing.sh
      exit: 127
      output: 'bash: line 1: /app/nothing.sh: No such file or directory'
scenario:
  needs: [bash]
  setup: |
    printf '%s\n' '#!/bin/sh' 'touch ran' > run.sh
  command: '"$PWD/run.sh"'
  fix: chmod +x run.sh && "$PWD/run.sh"
  check: |
    test -f ran
