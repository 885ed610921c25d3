format: 2
id: branch-name-clash
when:
  trigger: a branch cannot be made because another one has the name of its prefix
  command:
    - git checkout
    - git switch
    - git branch
    - git worktree add
  output: exists; cannot create 'refs/heads/
do:
  directive: 'Git cannot have both `fix` and `fix/login`, since a slash makes a folder. Pick a name with a dash in its place. No lock is at fault: do not delete the other branch, or files under .git.'
