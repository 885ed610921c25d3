format: 2
id: pr-create-not-pushed
tags: [obvious-fix]
when:
  trigger: gh pr create is run on a branch that is not pushed
  command: gh pr create
  output: you must first push the current branch to a remote
do:
  directive: Without a terminal, gh does not push for you, and --head only names a branch that GitHub has. Push it under its own name.
  run: git push --set-upstream origin HEAD
  if:
    remote: origin
    not:
      - {command: gh pr create --dry-run}
      - {git: [several-remotes, detached]}
      - {branch: [main, master, develop, trunk]}
      - {ref: 'refs/remotes/origin/{current}'}
