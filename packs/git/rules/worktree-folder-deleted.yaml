format: 2
id: worktree-folder-deleted
tags: [restates-error]
when:
  trigger: git worktree add fails because a deleted worktree is still registered
  command: git worktree add
  output: "'{path}' is a missing but already registered worktree"
do:
  directive: If the folder was moved, run `git worktree repair NEW_PATH`; if it is gone for good, `git worktree remove {path}`. A branch that the failed command made exists now.
