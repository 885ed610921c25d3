format: 2
id: worktree-folder-deleted
when:
  trigger: git worktree add fails because a deleted worktree is still registered
  command: git worktree add
  output: "'{path}' is a missing but already registered worktree"
do:
  directive: 'If the folder was moved, `git worktree repair NEW_PATH` finds it again. Only if it is gone for good, run `git worktree remove {path}`, which forgets its unbranched commits. A branch that the failed command made exists now.'
  because: Pruning also forgets worktrees that were only moved, or lie on a disk that is not mounted.
