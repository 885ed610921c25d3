examples:
  fires:
    - command: gh api user
      exit: 1
      output: 'gh: Bad credentials (HTTP 401)'
    - command: gh project list
      exit: 1
      output: 'error: your authentication token is missing required scopes [read:project]'
    - command: gh pr list
      exit: 4
      output: |
        To get started with GitHub CLI, please run:  gh auth login
        Alternatively, populate the GH_TOKEN environment variable with a GitHub API authentication token.
  silent:
    - command: gh api user
      exit: 1
      output: '{"message": "Not Found"}gh: Not Found (HTTP 404)'
