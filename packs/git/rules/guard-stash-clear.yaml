format: 2
id: guard-stash-clear
when:
  trigger: a stash is about to be deleted
  command: git stash
  risk: discards-work
do:
  directive: Check with `git stash list` and `git stash show -p` that the entry is yours and no longer needed; `git stash branch NAME` keeps it as a branch. Stashes are shared by all worktrees, and older ones are the user's.
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
