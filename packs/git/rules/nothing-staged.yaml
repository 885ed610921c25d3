format: 2
id: nothing-staged
tags: [restates-error]
when:
  trigger: git commit fails because the changes are not staged
  command: git commit
  output: no changes added to commit
do:
  directive: "Add the files that you changed, by name, new ones included. Do not add everything with -A or -a: the other changes may be the user's, and untracked files may be logs, builds or local settings."
  run: git add --update
  if:
    output: 'in working directory) modified: {file} no changes added to commit'
    line: alone
    not: {git: untracked}
