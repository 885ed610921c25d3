format: 2
id: push-detached-head
tags: [restates-error]
when:
  trigger: git push fails because HEAD is detached
  command: git push
  output: git push {remote} HEAD:<name-of-remote-branch>
do:
  directive: 'If `git status` shows a rebase under way, finish it first. If the commits belong on a branch that the remote has, push `HEAD:BRANCH`; otherwise put a new branch on them with `git switch -c NAME`, and push that. Do not switch to an existing branch first: the commits made while detached would be left behind.'
  because: CI checkouts, tags and submodules leave HEAD on no branch.
