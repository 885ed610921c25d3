examples:
  fires:
    - command: pnpm add ../greet.tgz
      exit: 1
      output: " ERR_PNPM_ADDING_TO_ROOT  Running this command will add the dependency to the workspace root, which might not be what you want - if you really meant it, make it explicit by running this command again with the -w flag (or --workspace-root). If you don't want to see this warning anymore, you may set the ignore-workspace-root-check setting to true."
  silent:
    - command: pnpm run lint
      exit: 1
      output: |
        ERR_PNPM_NO_SCRIPT  Missing script: lint
        Command "lint" not found.
scenario:
  needs: [node, pnpm]
  from: offline-package
  setup: |
    mkdir web
    echo '{}' > package.json
    echo '{"name": "web"}' > web/package.json
    echo 'packages: [web, api]' > pnpm-workspace.yaml
  command: pnpm add ../greet.tgz
  fix: pnpm --filter web add "$OLDPWD"/greet.tgz
  check: |
    grep greet web/package.json
    ! grep greet package.json
