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
  directive: The stash is applied, and also kept. Edit the files ("Stashed changes" is your side), then clear the conflict with `git restore --staged FILE`; there is nothing to continue or commit. Do not pop it again.
