# GitHub's words, as reported in https://github.com/cli/cli/issues/2691
format: 2
id: pr-no-commits
when:
  trigger: GitHub sees no commits for a new pull request
  command: gh pr create
  output: No commits between {base} and
do:
  directive: 'GitHub compares what it has, not what is here. With "Head ref must be a branch", the branch is not pushed to that repository, or --head misnames it (a fork needs OWNER:BRANCH). Otherwise the commit failed, went onto another branch or is not pushed: see `git status -sb` and `git log --oneline -3`. Do not add an empty commit.'
