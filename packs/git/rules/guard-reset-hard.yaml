format: 2
id: guard-reset-hard
when:
  trigger: a hard reset is about to discard uncommitted changes
  command: git reset
  risk: discards-work
do:
  directive: 'Look at `git status` first: git keeps no copy of uncommitted changes. `git stash` sets them aside, and `git reset --keep` refuses to lose them. Keep unpushed commits with `git branch backup` first.'
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
