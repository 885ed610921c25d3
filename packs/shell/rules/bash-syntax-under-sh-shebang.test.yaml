examples:
  fires:
    - command: ./setup
      exit: 127
      output: './setup: 2: source: not found'
    - command: /app/build.sh
      exit: 127
      output: '/app/build.sh: 2: source: not found'
    - command: ./build.sh
      exit: 127
      output: './build.sh: 2: [[: not found'
    - command: ./build.sh
      exit: 2
      output: './build.sh: 2: Bad substitution'
    - command: ./build.sh
      exit: 2
      output: './build.sh: 2: set: Illegal option -o pipefail'
  silent:
    - command: ./build.sh
      exit: 127
      output: './build.sh: 2: cmake9: not found'
    - command: sh -c 'source ./env.sh'
      exit: 127
      output: 'sh: 1: source: not found'
scenario:
  needs: [bash, dash]
  setup: |
    printf '%s\n' '#!/bin/dash' 'set -o pipefail' 'touch built' > build.sh && chmod +x build.sh
  command: ./build.sh
  fix: bash build.sh
  check: |
    test -f built
