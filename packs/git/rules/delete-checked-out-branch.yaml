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
  directive: 'If that is this folder, switch to another branch first. If it is a worktree that you are done with, `git worktree remove PATH` comes first, and refuses if work is left in it. Do not just delete the folder: git still counts the branch as checked out.'
