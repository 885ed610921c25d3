format: 2
id: rebase-dirty-tree
when:
  trigger: git rebase refuses to start over uncommitted changes
  command: git rebase
  output:
    - 'cannot rebase: You have unstaged changes'
    - 'cannot rebase: Your index contains uncommitted changes'
do:
  directive: 'Add --autostash, which puts the changes back when the rebase ends. If the two touch the same lines, git still exits 0, with conflict markers in the file and the changes kept in the stash: check `git status`. A plain stash is easily forgotten, and discarding the changes loses them.'
  instead: git rebase --autostash {args}
  if:
    not:
      - {command: [git add, git commit, git rebase -i, git rebase --interactive]}
      - {git: [conflicts, in-progress]}
