format: 2
id: guard-clean
when:
  trigger: git clean is about to delete untracked files
  command: git clean
  risk: discards-work
do:
  directive: List the files with `git clean -n` first, and delete by name those that you made. Git has no copy of untracked files, and -x also takes the user's local settings.
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
