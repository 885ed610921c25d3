examples:
  fires:
    - command: gh pr review 7 --approve --body Fine
      exit: 1
      output: 'failed to create review: GraphQL: Review Can not approve your own pull request (addPullRequestReview)'
  silent:
    - command: gh pr review 7
      exit: 1
      output: |
        --approve, --request-changes, or --comment required when not running interactively
        Usage:  gh pr review [<number> | <url> | <branch>] [flags]
        Flags:
          -a, --approve           Approve pull request
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "APPROVE": {'errors': [{'message': 'Review Can not approve your own pull request', 'path': ['addPullRequestReview']}]},
        "addPullRequestReview": {'data': {}},
        "PullRequestByNumber": {'data': {'repository': {'pullRequest': {'id': 'PR', 'number': 7}}}},
    }
    END
  command: gh pr review 7 --approve --body Fine
  fix: gh pr review 7 --comment --body Fine
  check: |
    grep COMMENT requests
