examples:
  fires:
    - command: git branch -d done
      exit: 1
      output: "error: Cannot delete branch 'done' checked out at '/app/done'"
    - command: git branch -d done
      exit: 1
      output: "error: cannot delete branch 'done' used by worktree at '/app/done'"
  silent:
    - command: git branch -d nothing
      exit: 1
      output: "error: branch 'nothing' not found."
scenario:
  needs: [git]
  from: repo
  setup: |
    git worktree add -q ../done
  command: git branch -d done
  fix: git worktree remove ../done && git branch -d done
  check: |
    ! git rev-parse -q --verify done
    test ! -e ../done
