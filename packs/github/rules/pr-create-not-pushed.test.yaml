examples:
  fires:
    - command: gh pr create --title Cart --body "Adds a cart."
      exit: 1
      output: 'aborted: you must first push the current branch to a remote, or use the --head flag'
  silent:
    - command: gh pr create
      exit: 1
      output: |
        must provide `--title` and `--body` (or `--fill` or `fill-first` or `--fillverbose`) when not running interactively
        Usage:  gh pr create [flags]
        Flags:
          -a, --assignee login       Assign people by their login. Use "@me" to self-assign.
scenario:
  - name: a new branch
    needs: [gh, git, python3]
    from: [github, github-new-pull-request]
    command: gh pr create --title Cart --body "Adds a cart."
    check: |
      git -C ../origin.git rev-parse --verify feature
      grep createPullRequest ../requests
  - name: the commits are on main
    needs: [gh, git, python3]
    from: [github, github-new-pull-request]
    setup: |
      git switch -q main && git merge -q feature
    command: gh pr create --title Cart --body "Adds a cart." --base release
    expect: no-fix
  - name: a fork
    needs: [gh, git, python3]
    from: [github, github-new-pull-request]
    setup: |
      git remote add fork http://github.localhost/dev/shop.git
    command: gh pr create --title Cart --body "Adds a cart."
    expect: no-fix
