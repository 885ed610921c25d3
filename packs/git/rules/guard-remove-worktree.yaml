format: 2
id: guard-remove-worktree
when:
  trigger: a worktree is about to be removed with the work in it
  command: git worktree
  risk: discards-work
do:
  directive: See `git -C PATH status`, commit or stash what is there, and remove the worktree without force. Another agent or the user may be at work in it.
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
