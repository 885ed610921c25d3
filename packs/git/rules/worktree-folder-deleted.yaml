id: worktree-folder-deleted
when:
  trigger: git worktree add fails because a deleted worktree is still registered
  command: git worktree add
  output: is a missing but already registered worktree
do:
  directive: Prune the records of worktrees whose folders are gone. Do not delete .git/worktrees, which breaks the ones still in use.
  run: git worktree prune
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
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git worktree add -q --detach ../live
    git worktree add -q --detach ../review
    mv ../review ../gone
  command: git worktree add --detach ../review
  check: |
    test -f ../review/a.txt
    git -C ../live status
