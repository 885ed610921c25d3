format: 2
id: pnpm-lock-outdated
when:
  trigger: pnpm refuses a lock file that does not match package.json
  command: [pnpm install --frozen-lockfile, pnpm i --frozen-lockfile, pnpm install, pnpm i]
  output: ERR_PNPM_OUTDATED_LOCKFILE
do:
  directive: If package.json was changed on purpose, let pnpm update the lock file in place, and commit it. Do not delete the lock file, which upgrades every dependency, or bypass it, which leaves CI broken.
  instead: pnpm install --no-frozen-lockfile {args}
  if:
    not: {file: [package-lock.json, yarn.lock, bun.lock, bun.lockb]}
