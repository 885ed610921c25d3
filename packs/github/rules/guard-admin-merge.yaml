id: guard-admin-merge
when:
  trigger: a pull request is about to be merged past the base branch's rules
  command: gh pr merge --admin
do:
  directive: '--admin merges past the required reviews and checks. Unless the user asked for that, tell them, and use --auto, which waits for both.'
  guard: warn
  policy: true
unproven: A guard acts before the command runs, so there is no failure to repair.
