format: 2
id: stash-empty
when:
  trigger: there is no stash to pop
  command:
    - git stash pop
    - git stash apply
  output: No stash entries found
do:
  directive: 'The earlier `git stash` saved nothing: it leaves new files and commits in place. So whatever ran in between ran with your changes. To try the code without them, use a second checkout: `git worktree add --detach FOLDER COMMIT`.'
