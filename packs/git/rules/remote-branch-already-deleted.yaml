format: 2
id: remote-branch-already-deleted
tags: [restates-error]
when:
  trigger: a remote branch cannot be deleted because it is gone
  command: git push
  output: "unable to delete '{branch}': remote ref does not exist"
do:
  directive: 'Hosts delete a branch when they merge it; `git fetch --prune` forgets it here. If you named several, none was deleted: repeat without this one.'
