id: no-checks-yet
tags: [restates-error]
when:
  trigger: gh pr checks finds no checks, and does not wait for any
  command: gh pr checks
  output: checks reported on the '{branch}' branch
do:
  directive: 'Checks take some seconds to appear after a push, and --watch does not wait for the first. If none comes, see `gh pr view --json mergeable`: a conflict keeps workflows from starting.'
unproven: Only GitHub starts the checks.
