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
  directive: 'See `git remote -v`, and name the remote if it has another name. If there is none, the commits are safe here: tell the user that they are not pushed. Do not guess an address, or create a repository to push to.'
