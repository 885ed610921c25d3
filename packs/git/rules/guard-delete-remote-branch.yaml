format: 2
id: guard-delete-remote-branch
when:
  trigger: a branch or a tag is about to be deleted on the remote
  command:
    - git push --delete
    - git push -d
  risk: force-push
do:
  directive: "Check that it is yours and merged: `git log HEAD..origin/BRANCH` lists what only it has. Deleting it closes its pull request, and others' work may be based on it."
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
