format: 2
id: stash-pop-conflict
tags: [restates-error]
when:
  trigger: applying a stash ends in a conflict
  command:
    - git stash pop
    - git stash apply
  output: Merge conflict in {path}
do:
  directive: The stash is applied and also kept, so do not pop it again. Edit the files, then `git restore --staged FILE`; there is nothing to continue.
