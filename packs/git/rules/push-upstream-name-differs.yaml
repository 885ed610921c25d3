format: 2
id: push-upstream-name-differs
tags: [restates-error]
when:
  trigger: git push fails because the branch tracks a remote branch of another name
  command: git push
  output: To push to the branch of the same name on the remote, use git push {remote} HEAD
do:
  directive: Push the branch under its own name, with --set-upstream. Git's first suggestion puts your commits on the branch that this one started from, unreviewed.
  instead: git push --set-upstream {remote} HEAD
  if:
    args: ['', '{remote}']
    upstream: ['{remote}/main', '{remote}/master', '{remote}/develop']
    not:
      - {git: several-remotes}
      - {branch: [main, master]}
