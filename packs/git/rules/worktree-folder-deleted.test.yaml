examples:
  fires:
    - command: git worktree add --detach ../review
      exit: 128
      output: |
        Preparing worktree (detached HEAD 22a526a)
        fatal: '../review' is a missing but already registered worktree;
        use 'add -f' to override, or 'prune' or 'remove' to clear
  silent:
    - command: git worktree add --detach ../live
      exit: 128
      output: |
        Preparing worktree (detached HEAD 22a526a)
        fatal: '../live' already exists
scenario:
  needs: [git]
  from: repo
  setup: |
    git worktree add -q --detach ../review && git -C ../review commit -q --allow-empty -m Kept
    mv ../review ../moved
  command: git worktree add --detach ../review
  fix: git worktree repair ../moved && git worktree add --detach ../review
  check: |
    test -f ../review/a.txt
    git log --all --format=%s | grep Kept
