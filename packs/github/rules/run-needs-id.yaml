format: 2
id: run-needs-id
tags: [restates-error]
when:
  trigger: gh run has no terminal to ask which run is meant
  command: gh run
  output: ID required when not running interactively
do:
  directive: "Get the id with `gh run list --commit \"$(git rev-parse HEAD)\" --json databaseId,workflowName`. Do not take the newest run of the repository: just after a push it is still the previous commit's, or another branch's."
