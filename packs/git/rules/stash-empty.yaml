format: 2
id: stash-empty
when:
  trigger: there is no stash to pop
  command:
    - git stash pop
    - git stash apply
  output: No stash entries found
do:
  directive: If a `git stash` came before, it saved nothing, so what ran in between ran with your new files and commits. To try without them, use `git worktree add --detach FOLDER COMMIT`.
