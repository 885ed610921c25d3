format: 2
id: merge-dirty-tree
tags: [restates-error]
when:
  trigger: git merge would overwrite uncommitted changes
  command: git merge
  output: Your local changes to the following files would be overwritten by merge
do:
  directive: 'Merge with --autostash, then read `git status`: git exits 0 even if putting the changes back leaves conflict markers.'
