examples:
  fires:
    - command: pnpm install
      exit: 1
      output: |
        ERROR  This project is configured to use yarn
        For help, run: pnpm help install
    - command: yarn install
      exit: 1
      output: |
        error This project's package.json defines "packageManager": "yarn@4.9.1". However the current global version of Yarn is 1.22.22.
        Presence of the "packageManager" field indicates that the project is meant to be used with Corepack, a tool included by default with all official Node.js distributions starting from 16.9 and 14.19.
  silent:
    - command: pnpm run lint
      exit: 1
      output: |
        ERR_PNPM_NO_SCRIPT  Missing script: lint
        Command "lint" not found.
scenario:
  needs: [node, pnpm, yarn]
  from: offline-npm
  setup: |
    echo '{"packageManager": "yarn@1.22.22"}' > package.json
  command: pnpm install
  fix: yarn install --offline
  check: |
    test -f yarn.lock
    test ! -e pnpm-lock.yaml
