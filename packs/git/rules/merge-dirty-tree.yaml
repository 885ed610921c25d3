format: 2
id: merge-dirty-tree
tags: [restates-error]
when:
  trigger: git merge would overwrite uncommitted changes
  command: git merge
  output: Your local changes to the following files would be overwritten by merge
do:
  directive: 'Run the merge alone with --autostash, which sets the changes aside and puts them back, and read `git status` before you go on: if the two touch the same lines, git still exits 0, with conflict markers in the file and the changes kept in the stash. Do not restore the files to clear the way.'
