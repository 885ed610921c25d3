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
  directive: 'Check with `git stash show -p` that this stash is yours. Then stage the files that are listed and pop again: git merges a stash with staged changes. Do not stash a second time, after which pop takes the wrong one, or discard the changes.'
