format: 2
id: bun-lock-outdated
tags: [obvious-fix]
when:
  trigger: bun refuses a lock file that does not match package.json
  command: [bun install --frozen-lockfile, bun ci]
  output: lockfile had changes, but lockfile is frozen
do:
  directive: If package.json was changed on purpose, let bun update the lock file, and commit it. Deleting it upgrades every dependency.
  instead: bun install {args}
  if:
    not:
      - {command: bun --production}
      - {file: [package-lock.json, pnpm-lock.yaml, yarn.lock]}
      - {file: bunfig.toml, contains: frozenLockfile}
