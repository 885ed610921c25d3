examples:
  fires:
    - command: git switch -c fix/login
      exit: 128
      output: "fatal: cannot lock ref 'refs/heads/fix/login': 'refs/heads/fix' exists; cannot create 'refs/heads/fix/login'"
  silent:
    - command: git switch -c fix
      exit: 128
      output: "fatal: a branch named 'fix' already exists"
scenario:
  needs: [git]
  from: repo
  setup: |
    git branch fix
  command: git switch -c fix/login
  fix: git switch -c fix-login
  check: |
    test "$(git branch --show-current)" = fix-login
    git rev-parse --verify fix
