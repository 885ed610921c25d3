format: 2
id: delete-unmerged-branch
tags: [restates-error]
when:
  trigger: git branch -d refuses a branch whose commits are not merged
  command: git branch
  output: branch '{branch}' is not fully merged
do:
  directive: Git also says this of a squashed branch. Use -D only if `git diff HEAD {branch}` is empty, or its pull request is merged and nothing was committed since.
