format: 2
id: guard-force-push
when:
  trigger: a push is about to overwrite commits on the remote
  risk: force-push
  unless:
    command: [git push --delete, git push -d]
do:
  directive: Rewrite only a branch that is yours and that you were asked to rewrite, and then use --force-with-lease with --force-if-includes, which refuse to overwrite commits that you have not seen. On a shared branch, add a commit that undoes the change (`git revert`).
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
