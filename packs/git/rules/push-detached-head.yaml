format: 2
id: push-detached-head
tags: [restates-error]
when:
  trigger: git push fails because HEAD is detached
  command: git push
  output: git push {remote} HEAD:<name-of-remote-branch>
do:
  directive: Finish a rebase first, if one is under way. Then push `HEAD:BRANCH`, or `git switch -c NAME`. Switching to an existing branch leaves these commits behind.
