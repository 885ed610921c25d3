format: 3
id: guard-admin-merge
when:
  trigger: a pull request is about to be merged past checks that the agent has not looked at
  command: gh pr merge --admin
  if:
    not: {ran: [gh pr checks, gh pr view, gh run watch, gh run view, gh run list]}
do:
  directive: '--admin also merges past checks that failed or have not ended. Look at `gh pr checks`, and tell the user of any. Unless they asked for --admin, use --auto, which waits for checks and reviews.'
  guard: warn
  policy: true
unproven: A guard acts before the command runs, so there is no failure to repair.
