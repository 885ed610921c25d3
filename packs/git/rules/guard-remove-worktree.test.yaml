examples:
  fires:
    - command: git worktree remove --force ../topic
      exit: 0
  silent:
    - command: git worktree remove ../topic
      exit: 0
    - command: git worktree list
      exit: 0
