id: guard-clean
when:
  trigger: git clean is about to delete untracked files
  command:
    - git clean -f
    - git clean --force
do:
  directive: List the files with `git clean -n` first, and delete by name those that you made. Git has no copy of untracked files, and -x also takes the user's local settings.
  guard: warn
examples:
  fires:
    - command: git clean -fdx
      exit: 0
      output: Removing notes.txt
  silent:
    - command: git clean -nd
      exit: 0
      output: Would remove notes.txt
unproven: A guard acts before the command runs, so there is no failure to repair.
