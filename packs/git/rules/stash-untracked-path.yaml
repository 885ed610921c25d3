format: 2
id: stash-untracked-path
tags: [restates-error]
when:
  trigger: git stash is given a file that is not tracked
  command: git stash push
  output: did not match any file(s) known to git Did you forget to 'git add'?
do:
  directive: 'Add --include-untracked, which takes only the new files that you name. Check `git stash list` before you pop: if this made no stash, pop takes an older one.'
