format: 3
id: checks-pending
tags: [restates-error]
when:
  trigger: gh pr checks exits with 8
  command: gh pr checks
  exit: 8
do:
  directive: 'Nothing has failed: exit code 8 means that checks are still running. `gh pr checks --watch --fail-fast` waits for them in one call.'
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
