examples:
  fires:
    - command: npm test
      exit: 1
      output: |
        npm error Missing script: "test"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
    - command: npm run lint
      exit: 1
      output: |
        npm error Missing script: "lint"
        npm error
        npm error Did you mean this?
        npm error   npm link # Symlink a package folder
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
    - command: pnpm run lint
      exit: 1
      output: |
        ERR_PNPM_NO_SCRIPT  Missing script: lint
        Command "lint" not found.
    - command: yarn lint
      exit: 1
      output: |
        warning You don't appear to have an internet connection. Try the --offline flag to use the cache for registry queries.
        warning package.json: No license field
        error Command "lint" not found.
        info Visit https://yarnpkg.com/en/docs/cli/run for documentation about this command.
    - command: bun run lint
      exit: 1
      output: 'error: Script not found "lint"'
  silent:
    - command: npm ci
      exit: 1
      output: |
        npm error   --install-links
        npm error     When set file: protocol dependencies will be packed and installed as
        npm error
        npm error
        npm error aliases: clean-install, ic, install-clean, isntall-clean
        npm error
        npm error Run "npm help ci" for more info
scenario:
  needs: [node, npm]
  from: offline-npm
  setup: |
    mkdir -p packages/web
    echo '{"workspaces": ["packages/*"]}' > package.json
    echo '{"name": "web", "scripts": {"build": "touch built"}}' > packages/web/package.json
  command: npm run build
  fix: npm run build -w web
  check: |
    test -f packages/web/built
