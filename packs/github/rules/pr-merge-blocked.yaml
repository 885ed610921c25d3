format: 2
id: pr-merge-blocked
when:
  trigger: the base branch's rules do not let a pull request be merged yet
  command: gh pr merge
  output: the base branch policy prohibits the merge
do:
  directive: '`gh pr view --json reviewDecision,statusCheckRollup` shows what is missing. If it is checks, add --auto, which merges once they pass. If it is a review, tell the user. Do not take the offer of --admin, which overrides what the team has decided.'
