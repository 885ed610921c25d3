examples:
  fires:
    - command: git worktree remove ../done
      exit: 128
      output: "fatal: '../done' contains modified or untracked files, use --force to delete it"
  silent:
    - command: git worktree remove ../nothing
      exit: 128
      output: "fatal: '../nothing' is not a working tree"
scenario:
  needs: [git]
  from: repo
  setup: |
    git worktree add -q ../done && echo unsaved > ../done/notes.txt
  command: git worktree remove ../done
  fix: git -C ../done stash --include-untracked && git worktree remove ../done
  check: |
    test ! -e ../done
    git show 'stash^3:notes.txt'
