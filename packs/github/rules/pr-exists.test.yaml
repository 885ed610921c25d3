examples:
  fires:
    - command: gh pr create --title Cart --body "Adds a cart."
      exit: 1
      output: |
        a pull request for branch "feature" into branch "main" already exists:
        http://github.localhost/acme/shop/pull/7
  silent:
    - command: gh pr create
      exit: 1
      output: |
        must provide `--title` and `--body` (or `--fill` or `fill-first` or `--fillverbose`) when not running interactively
        Usage:  gh pr create [flags]
        Flags:
          -a, --assignee login       Assign people by their login. Use "@me" to self-assign.
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "createPullRequest": {'data': {'createPullRequest': {'pullRequest': {'id': 'PR', 'url': 'http://github.localhost/acme/shop/pull/7'}}}},
        "PullRequestForBranch": {'data': {'repository': {'pullRequests': {'nodes': [{'id': 'PR', 'number': 7, 'state': 'OPEN', 'url': 'http://github.localhost/acme/shop/pull/7', 'baseRefName': 'main', 'headRefName': 'feature'}]}}}},
        "RepositoryInfo": {'data': {'repository': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
        "RepositoryNetwork": {'data': {'repo_000': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
        "updatePullRequest": {"data": {}},
        "__type": {"data": {}},
        "rojectItems": {"data": {}},
    }
    END
    git init -q --bare origin.git && git init -q -b main work && cd work
    git remote add origin http://github.localhost/acme/shop.git && git config remote.origin.pushurl ../origin.git
    git commit -q --allow-empty -m start && git push -qu origin main
    git switch -qc feature && git commit -q --allow-empty -m "Add a cart"
    git push -qu origin feature
  command: gh pr create --title Cart --body "Adds a cart."
  fix: gh pr edit feature --title Cart
  check: |
    grep updatePullRequest ../requests
    ! grep createPullRequest ../requests
