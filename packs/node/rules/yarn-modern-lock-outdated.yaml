format: 2
id: yarn-modern-lock-outdated
tags: [restates-error]
when:
  trigger: yarn 2 or later refuses to change its lock file
  command: yarn
  output: The lockfile would have been modified by this install
do:
  directive: If package.json was changed on purpose, run `yarn install --no-immutable` and commit the lock file. If not, compare `yarn --version` with the packageManager field.
