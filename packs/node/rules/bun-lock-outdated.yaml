format: 2
id: bun-lock-outdated
when:
  trigger: bun refuses a lock file that does not match package.json
  command: [bun install --frozen-lockfile, bun ci]
  output: lockfile had changes, but lockfile is frozen
do:
  directive: If package.json was changed on purpose, let bun update the lock file in place, and commit it. Do not delete the lock file, which upgrades every dependency, or bypass it, which leaves CI broken.
  instead: bun install {args}
  if:
    not:
      - {command: bun --production}
      - {file: [package-lock.json, pnpm-lock.yaml, yarn.lock]}
      - {file: bunfig.toml, contains: frozenLockfile}
