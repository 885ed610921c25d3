format: 2
id: yarn-lock-outdated
tags: [obvious-fix]
when:
  trigger: yarn refuses a lock file that does not match package.json
  command: [yarn install --frozen-lockfile, yarn --frozen-lockfile]
  output: Your lockfile needs to be updated
do:
  directive: If package.json was changed on purpose, let yarn update the lock file, and commit it. Deleting it upgrades every dependency.
  instead: yarn install {args}
  if:
    not:
      - {command: [yarn add, yarn --pure-lockfile]}
      - {file: .yarnrc, contains: -lockfile}
      - {file: [package-lock.json, pnpm-lock.yaml, bun.lock, bun.lockb]}
