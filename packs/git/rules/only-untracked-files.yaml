format: 2
id: only-untracked-files
tags: [restates-error]
when:
  trigger: git commit finds only files that it does not track
  command: git commit
  output: nothing added to commit but untracked files present
do:
  directive: 'Add your new files by name: `commit -a` never takes them, and -A takes logs and local settings too.'
