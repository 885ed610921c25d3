examples:
  fires:
    - command: yarn install --frozen-lockfile
      exit: 1
      output: |
        warning app: No license field
        [1/4] Resolving packages...
        error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`.
        info Visit https://yarnpkg.com/en/docs/cli/install for documentation about this command.
  silent:
    - command: yarn run nothing
      exit: 1
      output: |
        yarn run v1.22.22
        warning You don't appear to have an internet connection. Try the --offline flag to use the cache for registry queries.
        error Couldn't find a package.json file in "/app"
        info Visit https://yarnpkg.com/en/docs/cli/run for documentation about this command.
scenario:
  - name: a dependency was added
    needs: [node, yarn]
    from: [offline-package, app-needs-first]
    setup: |
      yarn install --offline --modules-folder ../elsewhere
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
    command: yarn install --frozen-lockfile
    check: |
      test -e node_modules/greet
      grep greet yarn.lock
      grep first yarn.lock
  - name: from another folder, with no subcommand
    needs: [node, yarn]
    from: [offline-package, app-needs-first]
    setup: |
      yarn install --offline --modules-folder ../elsewhere
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
      cd ..
    command: yarn --cwd app --frozen-lockfile
    check: |
      grep greet app/yarn.lock
      test ! -e yarn.lock
  - name: the config freezes it
    needs: [node, yarn]
    from: [offline-package, app-needs-first]
    setup: |
      yarn install --offline --modules-folder ../elsewhere
      sed -i.bak 's|"first":|"greet": "file:../greet.tgz", &|' package.json
      echo '--install.frozen-lockfile true' > .yarnrc
    command: yarn install --frozen-lockfile
    expect: no-fix
