format: 2
id: base-branch-not-fetched
tags: [restates-error]
when:
  trigger: a comparison with a remote branch fails because this clone lacks it
  command:
    - git diff
    - git log
    - git rev-list
    - git rev-parse
    - git merge-base
  output:
    - ambiguous argument 'origin/{branch}...
    - ambiguous argument 'origin/{branch}..
    - ambiguous argument 'origin/{branch}'
    - Not a valid object name origin/{branch}
  if:
    not:
      - output: origin/main
        ref: [refs/heads/master, refs/remotes/origin/master]
      - {output: origin/master, ref: [refs/heads/main, refs/remotes/origin/main]}
do:
  directive: '`git ls-remote --heads origin` shows whether the remote has that branch. If it does, a plain fetch may not bring it: run `git fetch origin {branch}:refs/remotes/origin/{branch}`.'
  run: git fetch --depth=2147483647 origin {branch}:refs/remotes/origin/{branch}
  if:
    git: single-branch
    remote: origin
    not: {branch: '{branch}'}
