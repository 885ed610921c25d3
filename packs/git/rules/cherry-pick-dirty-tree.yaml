format: 2
id: cherry-pick-dirty-tree
tags: [restates-error]
when:
  trigger: a cherry-pick or a revert would overwrite uncommitted changes
  command:
    - git cherry-pick
    - git revert
  output:
    - Your local changes to the following files would be overwritten by merge
    - your local changes would be overwritten by
do:
  directive: 'There is no --autostash here: stash, repeat, and pop. If `git status` shows an earlier one under way, continue that.'
