examples:
  fires:
    - command: npm install
      exit: 1
      output: |
        npm error code EUNSUPPORTEDPROTOCOL
        npm error Unsupported URL Type "workspace:": workspace:*
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  needs: [node, npm, bun]
  from: [offline-npm, workspaces]
  setup: |
    bun install --lockfile-only
  command: npm install
  fix: bun install --frozen-lockfile
  check: |
    test -e packages/web/node_modules/@shop/core -o -e node_modules/@shop/core
    grep workspace: packages/web/package.json
