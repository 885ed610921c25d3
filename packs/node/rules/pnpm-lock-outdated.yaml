format: 2
id: pnpm-lock-outdated
tags: [obvious-fix]
when:
  trigger: pnpm refuses a lock file that does not match package.json
  command: [pnpm install --frozen-lockfile, pnpm i --frozen-lockfile, pnpm install, pnpm i]
  output: ERR_PNPM_OUTDATED_LOCKFILE
do:
  directive: If package.json was changed on purpose, let pnpm update the lock file, and commit it. Deleting it upgrades every dependency.
  instead: pnpm install --no-frozen-lockfile {args}
  if:
    not: {file: [package-lock.json, yarn.lock, bun.lock, bun.lockb]}
