format: 2
id: pull-no-tracking
tags: [obvious-fix]
when:
  trigger: git pull fails because the branch tracks nothing
  command: git pull
  output: git branch --set-upstream-to={remote}/<branch> {branch}
do:
  directive: Track the remote branch of the same name; if there is none, there is nothing to pull. Do not pull main in its place, which brings other commits than the ones you are missing.
  run: git branch --set-upstream-to {remote}/{branch}
  if:
    ref: refs/remotes/{remote}/{branch}
