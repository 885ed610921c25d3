format: 2
id: branch-name-clash
tags: [restates-error]
when:
  trigger: a branch cannot be made because another one has the name of its prefix
  command:
    - git checkout
    - git switch
    - git branch
    - git worktree add
  output: exists; cannot create 'refs/heads/
do:
  directive: 'No lock is at fault: git cannot have both `fix` and `fix/login`. Put a dash in place of the slash.'
