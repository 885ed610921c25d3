format: 2
id: remote-branch-already-deleted
tags: [restates-error]
when:
  trigger: a remote branch cannot be deleted because it is gone
  command: git push
  output: "unable to delete '{branch}': remote ref does not exist"
do:
  directive: 'It is gone already, as hosts delete a branch when they merge it; `git fetch --prune` takes it out of `git branch -r`. If you named several branches, none of them was deleted: repeat without this one. Write the name without `origin/`.'
