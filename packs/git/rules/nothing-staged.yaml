format: 2
id: nothing-staged
tags: [obvious-fix]
when:
  trigger: git commit fails because the changes are not staged
  command: git commit
  output: no changes added to commit
do:
  directive: Stage your files first. Name them if the user has changes of their own, as -A and -a take all.
  run: git add --update
  if:
    output: 'in working directory) modified: {file} no changes added to commit'
    line: alone
    not: {git: untracked}
