examples:
  fires:
    - command: gh pr create --head cart --title Cart --body Cart
      exit: 1
      output: |
        pull request create failed: GraphQL: No commits between main and cart (createPullRequest)
  silent:
    - command: gh pr create --title Cart --body Cart
      exit: 1
      output: |
        aborted: you must first push the current branch to a remote, or use the --head flag
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        '"headRefName":"cart"': {'errors': [{'message': 'No commits between main and cart', 'path': ['createPullRequest']}]},
        "createPullRequest": {'data': {'createPullRequest': {'pullRequest': {'id': 'PR', 'url': 'http://github.localhost/acme/shop/pull/7'}}}},
        "PullRequestForBranch": {'data': {'repository': {'pullRequests': {'nodes': []}}}},
        "RepositoryInfo": {'data': {'repository': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
        "RepositoryNetwork": {'data': {'repo_000': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
    }
    END
    git init -q --bare origin.git && git init -q -b main work && cd work
    git remote add origin http://github.localhost/acme/shop.git && git config remote.origin.pushurl ../origin.git
    git commit -q --allow-empty -m start && git push -qu origin main
    git switch -qc feature && git commit -q --allow-empty -m "Add a cart"
    git push -qu origin feature
    git push -q origin main:cart
  command: gh pr create --head cart --title Cart --body Cart
  fix: gh pr create --head feature --title Cart --body Cart
  check: |
    grep '"headRefName":"feature"' ../requests
