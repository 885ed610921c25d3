format: 2
id: switch-during-operation
tags: [restates-error]
when:
  trigger: git switch refuses because an operation is under way
  command: git switch
  output: cannot switch branch while
do:
  directive: 'Finish it with --continue once `git status` shows no conflict, or undo it with --abort if you started it. Do not use --quit as the message offers, or get round it with `git checkout`: both leave it half done. `git worktree add` gives you another branch meanwhile.'
