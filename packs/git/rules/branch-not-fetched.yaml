format: 2
id: branch-not-fetched
tags: [restates-error]
when:
  trigger: switching to a branch fails because this clone has not fetched it
  command: git switch
  output: 'invalid reference: {branch}'
  if:
    not:
      - output: 'reference: main'
        ref: [refs/heads/master, refs/remotes/origin/master]
      - output: 'reference: master'
        ref: [refs/heads/main, refs/remotes/origin/main]
do:
  directive: If `git ls-remote --heads origin {branch}` lists it, fetch it by name, as a shallow clone needs. -c would start an empty namesake.
  run: git fetch origin {branch}:{branch}
  if:
    git: single-branch
    remote: origin
    line: last  # the branch has no upstream yet, so a pull would bring the default branch
    args: '{branch}'
    not:
      - {git: [several-remotes, dirty]}
      - {args: ['*origin/*', 'v[0-9]*']}
