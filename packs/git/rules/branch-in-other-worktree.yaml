format: 2
id: branch-in-other-worktree
tags: [restates-error]
when:
  trigger: a branch cannot be checked out because another worktree has it
  command:
    - git switch
    - git checkout
    - git worktree add
    - git rebase
    - gh pr checkout
  output:
    - "'{branch}' is already checked out at"
    - "'{branch}' is already used by worktree at"
do:
  directive: Change {branch} in the worktree that is named (`git -C PATH …`), or start from it with `git switch -c NEW {branch}`. A commit on a detached HEAD does not move it.
