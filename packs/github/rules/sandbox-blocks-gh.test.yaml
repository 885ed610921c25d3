examples:
  fires:
    - command: gh pr view 7
      exit: 1
      output: |
        error connecting to api.github.com
        check your internet connection or https://githubstatus.com
    - command: gh pr list
      exit: 1
      output: |
        Post "https://api.github.com/graphql": tls: failed to verify certificate: x509: OSStatus -26276
  silent:
    - command: gh pr view 7
      exit: 1
      output: |
        GraphQL: Could not resolve to a PullRequest with the number of 7. (repository.pullRequest)
