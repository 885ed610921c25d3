examples:
  fires:
    - command: dash build.sh
      exit: 2
      output: 'build.sh: 2: Syntax error: "(" unexpected'
    - command: sh build.sh
      exit: 2
      output: 'build.sh: 2: Bad substitution'
    - command: sh build.sh
      exit: 127
      output: 'build.sh: 2: [[: not found'
    - command: sh build.sh
      exit: 2
      output: 'build.sh: 2: set: Illegal option -o pipefail'
    - command: sh build.sh
      exit: 2
      output: 'build.sh: 2: Syntax error: redirection unexpected'
    - command: sh build.sh
      exit: 127
      output: 'build.sh: 2: source: not found'
  silent:
    - command: sh build.sh
      exit: 3
scenario:
  - name: arrays
    needs: [bash, dash]
    setup: |
      printf '%s\n' '#!/bin/bash' 'parts=(a b)' 'touch "${parts[@]}"' > build.sh
    command: dash build.sh
    check: |
      test -f a
      test -f b
  - name: there is no bash
    needs: [bash, dash]
    setup: |
      printf '%s\n' '#!/bin/bash' 'parts=(a b)' 'touch "${parts[@]}"' > build.sh
      mkdir "$HOME/few" && ln -s $(type -P dash) "$HOME/few" && export PATH="$HOME/few"
    command: dash build.sh
    expect: no-fix
  - name: it is no shell script
    needs: [bash, dash]
    setup: |
      printf '%s\n' 'rows = list()' > report.py
    command: dash report.py
    expect: no-fix
