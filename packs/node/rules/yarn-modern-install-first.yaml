format: 2
id: yarn-modern-install-first
tags: [obvious-fix]
when:
  trigger: yarn 2 or later refuses to run anything before an install
  command: yarn
  output:
    - Couldn't find the node_modules state file
    - doesn't seem to have been installed
do:
  directive: Every fresh clone or worktree needs an install by yarn itself. A copied node_modules lacks yarn's state.
  run: yarn install --immutable
  if:
    file: yarn.lock
    contains: '__metadata:'
    not: {command: yarn --cwd}
