examples:
  fires:
    - command: gh pr create --title Cart
      exit: 1
      output: |
        must provide `--title` and `--body` (or `--fill` or `fill-first` or `--fillverbose`) when not running interactively
        Usage:  gh pr create [flags]
        Flags:
          -a, --assignee login       Assign people by their login. Use "@me" to self-assign.
  silent:
    - command: gh pr create --title Cart --body "Adds a cart."
      exit: 1
      output: 'aborted: you must first push the current branch to a remote, or use the --head flag'
scenario:
  needs: [gh, git, python3]
  from: [github, github-new-pull-request]
  setup: |
    git push -qu origin feature
  command: gh pr create --title Cart
  fix: |
    gh pr create --title Cart --body-file - <<'EOF'
    Adds `cart`.
    EOF
  check: |
    grep 'Adds `cart`' ../requests
