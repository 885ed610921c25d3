examples:
  fires:
    - command: ./build.sh
      exit: 126
      output: 'bash: line 1: ./build.sh: Permission denied'
    - command: ./build.sh
      exit: 126
      output: 'sh: 1: ./build.sh: Permission denied'
    - command: ./build.sh
      exit: 126
      output: 'zsh:1: permission denied: ./build.sh'
    - command: ./build.sh
      exit: unknown
      output: 'bash: ./build.sh: Permission denied'
    - command: make
      exit: 2
      output: |
        ./build.sh
        make: ./build.sh: Permission denied
        make: *** [Makefile:2: all] Error 127
  silent:
    - command: cat ./build.sh
      exit: 1
      output: 'cat: ./build.sh: Permission denied'
scenario:
  - name: a new script
    needs: [bash]
    setup: |
      printf '#!/bin/bash\n[[ -d . ]] && touch built\n' > build.sh
    command: ./build.sh
    check: |
      test -f built
      test -z "$(find build.sh -perm -o+w)"
  - name: in another folder
    needs: [bash]
    setup: |
      mkdir tools
      printf '%s\n' '#!/bin/sh' 'touch built' > tools/build.sh
      top=$PWD
    command: cd tools && ./build.sh
    check: |
      test -f "$top/tools/built"
  - name: a file that may not be written
    needs: [bash]
    setup: |
      touch result && chmod a-w result
    command: echo done > ./result
    expect: no-fix
