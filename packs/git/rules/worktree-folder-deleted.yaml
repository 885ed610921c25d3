format: 2
id: worktree-folder-deleted
when:
  trigger: git worktree add fails because a deleted worktree is still registered
  command: git worktree add
  output: "'{path}' is a missing but already registered worktree"
do:
  directive: 'Remove the record of that one worktree, whose folder is gone. If the failed command made a branch, it exists now: name it without -b. Do not delete .git/worktrees, which breaks the ones still in use.'
  because: Pruning also forgets worktrees that were only moved, or lie on a disk that is not mounted.
  run: git worktree remove {path}
  if:
    not: {command: git worktree add -b}
