format: 2
id: base-branch-not-fetched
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
  directive: 'A plain fetch may not bring it: run `git fetch origin {branch}:refs/remotes/origin/{branch}`. `git ls-remote --symref origin HEAD` names the default branch.'
  run: git fetch --depth=2147483647 origin {branch}:refs/remotes/origin/{branch}
  if:
    git: single-branch
    remote: origin
    not: {branch: '{branch}'}
