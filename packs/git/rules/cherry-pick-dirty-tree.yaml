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
  directive: "If `git status` shows an earlier one under way, continue that. Otherwise stash the changes, repeat the command, and pop the stash: these commands have no --autostash. Do not discard the changes, which may be the user's."
