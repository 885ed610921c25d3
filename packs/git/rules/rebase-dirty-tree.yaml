format: 2
id: rebase-dirty-tree
tags: [restates-error]
when:
  trigger: git rebase refuses to start over uncommitted changes
  command: git rebase
  output:
    - 'cannot rebase: You have unstaged changes'
    - 'cannot rebase: Your index contains uncommitted changes'
do:
  directive: 'Add --autostash, then check `git status`: if both sides touch the same lines, git exits 0 with conflict markers in the file and your changes in the stash.'
  instead: git rebase --autostash {args} && git write-tree > /dev/null  # it fails if they came back in conflict
  if:
    not:
      - {command: [git add, git commit, git rebase -i, git rebase --interactive]}
      - {git: [conflicts, in-progress]}
