format: 2
id: pull-dirty-tree
tags: [restates-error]
when:
  trigger: git pull refuses to run over uncommitted changes
  command: git pull
  output:
    - cannot pull with rebase
    - Your local changes to the following files would be overwritten by merge
do:
  directive: 'Add --autostash, then check `git status`: if both sides touch the same lines, git exits 0 with conflict markers in the file and the changes in the stash.'
  instead: git pull --autostash {args} && git write-tree > /dev/null  # it fails if they came back in conflict
  if:
    output: cannot pull with rebase  # the other wording means that both sides changed one file
    not:
      - command:
          - git add
          - git commit
          - git merge --squash
          - git merge --no-commit
          - git pull --squash
          - git pull --no-commit
      - {git: [conflicts, in-progress]}
