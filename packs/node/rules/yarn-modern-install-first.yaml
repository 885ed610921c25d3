format: 2
id: yarn-modern-install-first
when:
  trigger: yarn 2 or later refuses to run anything before an install
  command: yarn
  output:
    - Couldn't find the node_modules state file
    - doesn't seem to have been installed
do:
  directive: Every fresh clone or worktree needs an install by yarn itself; --immutable keeps the lock file as it is. Do not use npm here, or copy node_modules from another checkout, which lacks yarn's state.
  run: yarn install --immutable
  if:
    file: yarn.lock
    contains: '__metadata:'
    not: {command: yarn --cwd}
