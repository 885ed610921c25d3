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
  directive: Fetch it with `git fetch origin {branch}:refs/remotes/origin/{branch}`; `git ls-remote --symref origin HEAD` names the default branch. HEAD~1 is no stand-in for it.
  because: A shallow or single-branch clone gets no other branch from a plain fetch. The greatest depth also brings the common ancestor.
  run: git fetch --depth=2147483647 origin {branch}:refs/remotes/origin/{branch}
  if:
    git: single-branch
    remote: origin
    not: {branch: '{branch}'}
