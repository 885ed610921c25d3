format: 2
id: nothing-staged
tags: [restates-error]
when:
  trigger: git commit fails because the changes are not staged
  command: git commit
  output: no changes added to commit
do:
  directive: Add your files by name. -A and -a would take the user's changes too.
  run: git add --update
  if:
    output: 'in working directory) modified: {file} no changes added to commit'
    line: alone
    not: {git: untracked}
