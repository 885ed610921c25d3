id: guard-admin-merge
when:
  trigger: a pull request is about to be merged past the base branch's rules
  command: gh pr merge --admin
do:
  directive: Unless the user asked for exactly this, use --auto, which merges once the reviews and checks are in, or tell the user what is missing.
  guard: warn
  policy: true
unproven: A guard acts before the command runs, so there is no failure to repair.
