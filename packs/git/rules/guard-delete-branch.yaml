format: 2
id: guard-delete-branch
when:
  trigger: a branch is about to lose commits that no other has
  command: git branch
  risk: discards-work
do:
  directive: Use `git branch -d`, which refuses to lose commits. If it does refuse, read `git log HEAD..BRANCH`, and push the branch or rename it to keep them.
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
