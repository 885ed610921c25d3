examples:
  fires:
    - command: gh pr merge 7
      exit: 1
      output: |
        --merge, --rebase, or --squash required when not running interactively
        Usage:  gh pr merge [<number> | <url> | <branch>] [flags]
        Flags:
              --admin                   Use administrator privileges to merge a pull request that does not meet requirements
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
        "PullRequestByNumber": {'data': {'repository': {'pullRequest': {'id': 'PR', 'number': 7, 'state': 'OPEN', 'mergeStateStatus': 'CLEAN', 'baseRefName': 'main', 'headRefName': 'feature'}}}},
        "RepositoryInfo": {'data': {'repository': {'squashMergeAllowed': True}}},
        "__type": {'data': {}},
    }
    END
  command: gh pr merge 7
  fix: gh repo view acme/shop --json squashMergeAllowed && gh pr merge 7 --squash
  check: |
    grep SQUASH requests
