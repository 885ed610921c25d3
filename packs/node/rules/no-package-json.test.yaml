examples:
  fires:
    - command: npm run build
      exit: 254
      output: |
        npm error code ENOENT
        npm error syscall open
        npm error path /app/package.json
        npm error errno -2
        npm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/app/package.json'
        npm error enoent This is related to npm not being able to find a file.
        npm error enoent
    - command: pnpm build
      exit: 1
      output: ' ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND  No package.json (or package.yaml, or package.json5) was found in "/app".'
    - command: pnpm install
      exit: 1
      output: ' ERR_PNPM_NO_PKG_MANIFEST  No package.json found in /app'
    - command: yarn build
      exit: 1
      output: |
        yarn run v1.22.22
        warning You don't appear to have an internet connection. Try the --offline flag to use the cache for registry queries.
        error Couldn't find a package.json file in "/app"
        info Visit https://yarnpkg.com/en/docs/cli/run for documentation about this command.
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  needs: [node, npm]
  from: offline-npm
  setup: |
    mkdir web
    echo '{"scripts": {"build": "touch built"}}' > web/package.json
  command: npm run build
  fix: cd web && npm run build && cd ..
  check: |
    test -f web/built
    test ! -e package.json
