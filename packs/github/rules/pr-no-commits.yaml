# GitHub's words, as reported in https://github.com/cli/cli/issues/2691
format: 2
id: pr-no-commits
tags: [restates-error]
when:
  trigger: GitHub sees no commits for a new pull request
  command: gh pr create
  output: No commits between {base} and
do:
  directive: 'GitHub compares what it has: the commit failed, went onto another branch or is not pushed. See `git status -sb`. From a fork, --head needs OWNER:BRANCH.'
