format: 2
id: push-upstream-name-differs
when:
  trigger: git push fails because the branch tracks a remote branch of another name
  command: git push
  output: To push to the branch of the same name on the remote, use git push {remote} HEAD
do:
  directive: "Push the branch under its own name, with --set-upstream, to the remote that is yours: in a fork that is not the one that git names. Do not take git's first suggestion unless the commits belong on that very branch, since it puts them there unreviewed."
  because: A branch started from origin/main tracks main until its upstream is set.
  instead: git push --set-upstream {remote} HEAD
  if:
    args: ['', '{remote}']
    upstream: ['{remote}/main', '{remote}/master', '{remote}/develop']
    not:
      - {git: several-remotes}
      - {branch: [main, master]}
