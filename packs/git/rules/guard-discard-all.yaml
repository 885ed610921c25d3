format: 2
id: guard-discard-all
when:
  trigger: uncommitted changes are about to be overwritten
  command:
    - git checkout
    - git restore
    - git switch
  risk: discards-work
do:
  directive: "Read `git diff` first: the files may also hold the user's own uncommitted work. `git stash push -- PATH` has the same effect on them, and keeps a copy. To keep commits, give them another branch first."
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
