examples:
  fires:
    - command: gh pr merge 7 --squash
      exit: 1
      output: |
        X Pull request acme/shop#7 is not mergeable: the merge commit cannot be cleanly created.
        To have the pull request merged after all the requirements have been met, add the `--auto` flag.
  silent:
    - command: gh pr merge 7 --squash
      exit: 1
      output: |
        X Pull request acme/shop#7 is not mergeable: the base branch policy prohibits the merge.
        To have the pull request merged after all the requirements have been met, add the `--auto` flag.
        To use administrator privileges to immediately merge the pull request, add the `--admin` flag.
