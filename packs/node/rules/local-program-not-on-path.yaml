id: local-program-not-on-path
tags:
  - common
when:
  trigger: a program from the project's dependencies is not on the PATH
  command:
    - tsc
    - eslint
    - prettier
    - jest
    - vitest
    - vite
    - tsx
    - mocha
    - webpack
  output:
    - command not found
    - ': not found'
do:
  directive: 'Use the package.json script for it, or the copy in node_modules/.bin, after installing the dependencies. Do not install it globally or let npx download it: the version differs, and `npx tsc` fetches an unrelated package.'
  run: export PATH="$PWD/node_modules/.bin:$PATH"
examples:
  fires:
    - command: jest --version > version
      exit: 127
      output: 'bash: line 1: jest: command not found'
    - command: tsc --noEmit
      exit: 127
      output: 'sh: 1: tsc: not found'
    - command: tsc --noEmit
      exit: 127
      output: 'zsh:1: command not found: tsc'
  silent:
    - command: node_modules/.bin/jest --nothing
      exit: 1
      output: |
        ● Unrecognized CLI Parameter:
          Unrecognized option "nothing".
          CLI Options Documentation:
          https://jestjs.io/docs/cli
scenario:
  needs:
    - node
    - jest
  setup: |
    mkdir -p node_modules/.bin
    ln -s "$(type -P jest)" node_modules/.bin
    mkdir "$HOME/few"
    ln -s $(type -P node grep) "$HOME/few"
    export PATH="$HOME/few"
  command: jest --version > version
  check: |
    grep "^[0-9]" version
