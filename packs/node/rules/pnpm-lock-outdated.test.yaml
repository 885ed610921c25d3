examples:
  fires:
    - command: pnpm install --frozen-lockfile
      exit: 1
      output: |
        ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date with <ROOT>/package.json
        Note that in CI environments this setting is true by default. If you still need to run install in such cases, use "pnpm install --no-frozen-lockfile"
  silent:
    - command: pnpm run nothing
      exit: 1
      output: ' ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND  No package.json (or package.yaml, or package.json5) was found in "/app".'
scenario:
  - name: a dependency was added
    needs: [node, pnpm]
    from: [offline-package, app-needs-first]
    setup: |
      pnpm install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
    command: pnpm install --frozen-lockfile
    check: |
      test -e node_modules/greet
      grep greet pnpm-lock.yaml
      grep first pnpm-lock.yaml
  - name: CI is set, which freezes the lock file
    needs: [node, pnpm]
    from: [offline-package, app-needs-first]
    setup: |
      pnpm install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
    command: CI=true pnpm i --ignore-scripts
    check: |
      test -e node_modules/greet
      grep greet pnpm-lock.yaml
  - name: the project has another lock file too
    needs: [node, pnpm]
    from: [offline-package, app-needs-first]
    setup: |
      pnpm install --lockfile-only
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
      touch yarn.lock
    command: pnpm install --frozen-lockfile
    expect: no-fix
