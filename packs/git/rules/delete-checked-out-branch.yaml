format: 2
id: delete-checked-out-branch
tags: [restates-error]
when:
  trigger: a branch cannot be deleted because a worktree has it checked out
  command: git branch
  output:
    - Cannot delete branch '{branch}' checked out at
    - cannot delete branch '{branch}' used by worktree at
do:
  directive: Switch away first, or `git worktree remove PATH` if it is a worktree that you are done with. Deleting the folder is not enough.
