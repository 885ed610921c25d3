format: 2
id: yarn-modern-lock-outdated
when:
  trigger: yarn 2 or later refuses to change its lock file
  command: yarn
  output: The lockfile would have been modified by this install
do:
  directive: If package.json was changed on purpose, run `yarn install --no-immutable` and commit the lock file; where CI is set, a plain install refuses too. If it was not, compare `yarn --version` with the packageManager field. Do not delete the lock file, which upgrades every dependency.
