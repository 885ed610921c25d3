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
  directive: To change {branch}, run the command in the worktree that the message names (`git -C PATH …`), once its status shows that nobody is at work there. To start from it, use `git switch -c NEW {branch}`; to read it, `git show {branch}:FILE`. Do not detach and then commit or merge, which does not move the branch, and do not override the check.
  because: A commit in one of two checkouts of a branch shows in the other as a staged reversal.
