examples:
  fires:
    - command: gh pr merge 7 --squash --delete-branch
      exit: 1
      output: "failed to run git: fatal: 'main' is already used by worktree at '/app/work'"
    - command: gh pr merge 7 --squash --delete-branch
      exit: 1
      output: "failed to run git: fatal: 'main' is already checked out at '/app/work'"
  silent:
    - command: gh pr merge 7 --squash
      exit: 1
      output: |
        X Pull request acme/shop#7 is not mergeable: the base branch policy prohibits the merge.
        To have the pull request merged after all the requirements have been met, add the `--auto` flag.
        To use administrator privileges to immediately merge the pull request, add the `--admin` flag.
