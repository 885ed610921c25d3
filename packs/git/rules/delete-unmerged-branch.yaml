format: 2
id: delete-unmerged-branch
when:
  trigger: git branch -d refuses a branch whose commits are not merged
  command: git branch
  output: branch '{branch}' is not fully merged
do:
  directive: Git also says this of a branch that was squashed or rebased into this one. Its work is all here if `git diff HEAD {branch}` is empty, or if its pull request is merged and nothing was committed since (`gh pr view {branch} --json state,headRefOid`). Do not follow the hint to -D before one of these holds.
