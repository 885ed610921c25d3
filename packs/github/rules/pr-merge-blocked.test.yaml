examples:
  fires:
    - command: gh pr merge 7 --squash
      exit: 1
      output: |
        X Pull request acme/shop#7 is not mergeable: the base branch policy prohibits the merge.
        To have the pull request merged after all the requirements have been met, add the `--auto` flag.
        To use administrator privileges to immediately merge the pull request, add the `--admin` flag.
  silent:
    - command: gh pr merge 7 --squash --rebase
      exit: 1
      output: |
        only one of --merge, --rebase, or --squash can be enabled
        Usage:  gh pr merge [<number> | <url> | <branch>] [flags]
        Flags:
              --admin                   Use administrator privileges to merge a pull request that does not meet requirements
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "enablePullRequestAutoMerge": {'data': {}},
        "mergePullRequest": {'data': {}},
        "PullRequestByNumber": {'data': {'repository': {'pullRequest': {'id': 'PR', 'number': 7, 'state': 'OPEN', 'mergeStateStatus': 'BLOCKED', 'baseRefName': 'main', 'headRefName': 'feature'}}}},
        "RepositoryInfo": {'data': {'repository': {'squashMergeAllowed': True}}},
        "__type": {'data': {}},
    }
    END
  command: gh pr merge 7 --squash
  fix: gh pr merge 7 --squash --auto
  check: |
    grep enablePullRequestAutoMerge requests
    ! grep "mergePullRequest(" requests
