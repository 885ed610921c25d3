format: 2
id: guard-recursive-delete
when:
  trigger: a folder is about to be deleted with files that may exist nowhere else
  risk: recursive-delete
do:
  directive: 'List what is in it first, and delete by name what you made. For tracked files, `git rm` refuses to lose changes. If unsure, move the folder aside.'
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
