format: 2
id: switch-during-operation
tags: [restates-error]
when:
  trigger: git switch refuses because an operation is under way
  command: git switch
  output: cannot switch branch while
do:
  directive: Finish it with --continue, or --abort it if it is yours. --quit and `git checkout` leave it half done; `git worktree add` gives another branch meanwhile.
