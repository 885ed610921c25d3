format: 2
id: pr-merge-blocked
tags: [restates-error]
when:
  trigger: the base branch's rules do not let a pull request be merged yet
  command: gh pr merge
  output: the base branch policy prohibits the merge
do:
  directive: '`gh pr view --json reviewDecision,statusCheckRollup` shows what is missing. For checks, add --auto; for a review, tell the user. --admin overrides the team.'
