format: 2
id: stash-pop-dirty-tree
tags: [restates-error]
when:
  trigger: a stash cannot be applied over uncommitted changes
  command:
    - git stash pop
    - git stash apply
  output: Your local changes to the following files would be overwritten by merge
do:
  directive: 'Stage the listed files and pop again: git merges a stash with staged changes. After a second stash, pop would take the wrong one.'
