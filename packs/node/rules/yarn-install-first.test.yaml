examples:
  fires:
    - command: yarn run build
      exit: 127
      output: |
        warning package.json: No license field
        $ greet
        /bin/sh: 1: greet: not found
        error Command failed with exit code 127.
    - command: yarn node main.mjs
      exit: 1
      output: |
        throw new ERR_MODULE_NOT_FOUND(packageName, fileURLToPath(base), null);
                ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /app/main.mjs
            at packageResolve (node:internal/modules/esm/resolve:873:9)
    - command: yarn build
      exit: 127
      output: |
        warning package.json: No license field
        $ greet
        bash: line 1: greet: command not found
        error Command failed with exit code 127.
    - command: yarn greet
      exit: 1
      output: |
        warning You don't appear to have an internet connection. Try the --offline flag to use the cache for registry queries.
        warning package.json: No license field
        error Command "greet" not found.
        info Visit https://yarnpkg.com/en/docs/cli/run for documentation about this command.
  silent:
    - command: yarn run build
      exit: 1
      output: |
        yarn run v1.22.22
        warning You don't appear to have an internet connection. Try the --offline flag to use the cache for registry queries.
        warning package.json: No license field
        $ false
        error Command failed with exit code 1.
        info Visit https://yarnpkg.com/en/docs/cli/run for documentation about this command.
scenario:
  - name: a fresh clone, from a subfolder
    needs: [node, yarn]
    from: [offline-package, app-needs-greet]
    setup: |
      yarn install --offline --modules-folder ../elsewhere
      cp yarn.lock ../lock
      mkdir src
      cd src
    command: yarn run build
    check: |
      cd ..
      test -f greeted
      cmp yarn.lock ../lock
  - name: the program is no dependency
    needs: [node, yarn]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch yarn.lock
    command: yarn run build
    expect: no-fix
  - name: everything is installed
    needs: [node, yarn]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch yarn.lock
      mkdir node_modules
    command: yarn run build
    expect: silent
  - name: a production build, with a tool that is a dev dependency
    needs: [node, yarn]
    from: offline-package
    setup: |
      echo '{"name": "app", "scripts": {"build": "greet"}, "devDependencies": {"greet": "file:../greet.tgz"}}' > package.json
      yarn install --offline --modules-folder ../elsewhere
      cp yarn.lock ../lock
    command: NODE_ENV=production yarn run build
    check: |
      test -f greeted
      cmp yarn.lock ../lock
