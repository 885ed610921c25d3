examples:
  fires:
    - command: bun install --frozen-lockfile
      exit: 1
      output: |
        Resolving dependencies
        Resolved, downloaded and extracted [1]
        error: lockfile had changes, but lockfile is frozen
        note: dependencies in package.json changed since bun.lock was saved: greet was added
  silent:
    - command: bun run nothing
      exit: 1
      output: 'error: Script not found "nothing"'
scenario:
  - name: a dependency was added
    needs: [node, bun]
    from: [offline-package, app-needs-first]
    setup: |
      bun install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
    command: bun install --frozen-lockfile
    check: |
      test -e node_modules/greet
      grep greet bun.lock
      grep first bun.lock
  - name: a production install, which never writes the lock file
    needs: [node, bun]
    from: [offline-package, app-needs-first]
    setup: |
      bun install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
    command: bun install --frozen-lockfile --production
    expect: no-fix
  - name: the config freezes it
    needs: [node, bun]
    from: [offline-package, app-needs-first]
    setup: |
      bun install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
      printf '[install]\nfrozenLockfile = true\n' > bunfig.toml
    command: bun ci
    expect: no-fix
