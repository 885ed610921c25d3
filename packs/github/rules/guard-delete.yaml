format: 2
id: guard-delete
when:
  trigger: a repository or a release is about to be deleted on GitHub
  command: gh
  risk: destroys-data
do:
  directive: 'Check the name, and that the user asked for it: issues, pull requests and release files are in no clone. `gh repo archive` and `gh release edit --draft` can be undone.'
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
