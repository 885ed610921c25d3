examples:
  fires:
    - command: npm install -g ../greet.tgz
      exit: 243
      output: |
        npm error code EACCES
        npm error syscall mkdir
        npm error path /app/system/lib
        npm error errno -13
        npm error Error: EACCES: permission denied, mkdir '/app/system/lib'
        npm error     at async mkdir (node:internal/fs/promises:856:10)
        npm error     at async Arborist.reify (/usr/lib/node_modules/npm/node_modules/@npmcli/arborist/lib/arborist/reify.js:113:7)
  silent:
    - command: npm install -g ../nothing.tgz
      exit: 243
      output: |
        npm error   path: '/app/system/lib'
        npm error }
        npm error
        npm error The operation was rejected by your operating system.
        npm error It is likely you do not have the permissions to access this file as the current user
        npm error
        npm error If you believe this might be a permissions issue, please double-check the permissions of the file and its containing directories, or try running the command again as root/Administrator.
scenario:
  - name: a system folder
    needs: [node, npm]
    from: offline-package
    setup: |
      mkdir -m 555 ../system
      export npm_config_prefix="$PWD/../system"
    command: npm install -g ../greet.tgz
    check: |
      ~/.local/bin/greet
      test ! -w ../system
  - name: the line names its own folder
    needs: [node, npm]
    from: offline-package
    setup: |
      mkdir -m 555 ../system
      export npm_config_prefix="$PWD/../system"
    command: npm install -g --prefix ../system ../greet.tgz
    expect: no-fix
  - name: the program is run next, and would not be on the PATH
    needs: [node, npm]
    from: offline-package
    setup: |
      mkdir -m 555 ../system
      export npm_config_prefix="$PWD/../system"
    command: npm install -g ../greet.tgz && greet
    expect: no-fix
  - name: it is the cache that is closed
    needs: [node, npm]
    from: offline-package
    setup: |
      mkdir -m 555 ~/.npm
      export npm_config_prefix=~/global
    command: npm install -g ../greet.tgz
    expect: silent
  - name: npm itself is being upgraded
    needs: [node, npm]
    from: offline-package
    setup: |
      mkdir -m 555 ../system
      export npm_config_prefix="$PWD/../system"
      mv ../package npm
      sed -i.bak s/greet/npm/ npm/package.json
    command: npm install -g npm@file:npm
    expect: no-fix
