format: 2
id: only-untracked-files
tags: [restates-error]
when:
  trigger: git commit finds only files that it does not track
  command: git commit
  output: nothing added to commit but untracked files present
do:
  directive: 'Add your new files by name: `commit -a` never takes them. If none of those listed is yours, the change may be committed already (`git log -1 --stat`). Do not add everything with -A, which also commits logs, builds and local settings.'
