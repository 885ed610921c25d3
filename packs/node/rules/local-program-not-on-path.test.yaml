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
  - name: it is installed
    needs: [node, npx, prettier]
    from: offline-npm
    setup: |
      mkdir -p node_modules/.bin
      echo {} > package.json
      ln -s "$(type -P prettier)" node_modules/.bin
      mkdir ~/few
      ln -s $(type -P node npx sh grep) ~/few
      export PATH=~/few
    command: prettier --version > version
    check: |
      grep "^[0-9]" version
  - name: nothing is installed
    needs: [node, npx]
    setup: |
      echo {} > package.json
      mkdir ~/few
      ln -s $(type -P node npx) ~/few
      export PATH=~/few
    command: tsc --noEmit
    expect: no-fix
  - name: below a workspace's package, where npx would change folder
    needs: [node, npx, prettier]
    from: offline-npm
    setup: |
      mkdir -p node_modules/.bin web/src
      echo '{"workspaces": ["web"]}' > package.json
      echo '{"name": "web"}' > web/package.json
      ln -s "$(type -P prettier)" node_modules/.bin
      cd web/src
      mkdir ~/few
      ln -s $(type -P node npx sh grep) ~/few
      export PATH=~/few
    command: prettier --write shop.js
    expect: no-fix
  - name: no node project
    needs: [node]
    setup: |
      export PATH=~/none
    command: playwright install
    expect: silent
