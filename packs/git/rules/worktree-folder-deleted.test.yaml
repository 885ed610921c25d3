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
  - name: the folder is gone
    needs: [git]
    from: repo
    setup: |
      git worktree add -q --detach ../live
      git worktree add -q --detach ../review
      mv ../review ../gone
    command: git worktree add --detach ../review
    check: |
      test -f ../review/a.txt
      git -C ../live status
  - name: another worktree was only moved
    needs: [git]
    from: repo
    setup: |
      git worktree add -q --detach ../review && mv ../review ../gone
      git worktree add -q --detach ../live && mv ../live ../moved
    command: git worktree add --detach ../review
    check: |
      test -f ../review/a.txt
      git -C ../moved status
  - name: with a new branch
    needs: [git]
    from: repo
    setup: |
      git worktree add -q --detach ../review && mv ../review ../gone
    command: git worktree add -b topic ../review
    expect: no-fix
