format: 2
id: pull-dirty-tree
when:
  trigger: git pull refuses to run over uncommitted changes
  command: git pull
  output:
    - cannot pull with rebase
    - Your local changes to the following files would be overwritten by merge
do:
  directive: "Add --autostash, which sets the changes aside and puts them back. If the two touch the same lines, git still exits 0, with conflict markers in the file and the changes kept in the stash: check `git status`. Do not discard the changes: they may be the user's."
  instead: git pull --autostash {args}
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
