id: no-checks-yet
when:
  trigger: gh pr checks finds no checks, and does not wait for any
  command: gh pr checks
  output: checks reported on the '{branch}' branch
do:
  directive: 'This is neither a pass nor a failure, and --watch does not wait for the first check. After a push they take some seconds to appear. If `gh run list --branch {branch}` stays empty, see `gh pr view --json mergeable`: GitHub starts no pull request workflow while there is a conflict.'
unproven: Only GitHub starts the checks.
