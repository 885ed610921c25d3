format: 2
id: push-no-remote
tags: [restates-error]
when:
  trigger: git push has no remote to push to
  command: git push
  output:
    - No configured push destination
    - "'origin' does not appear to be a git repository"
do:
  directive: Name the remote that `git remote -v` shows. If there is none, tell the user that the commits are not pushed; do not guess an address.
