format: 2
id: run-needs-id
tags: [restates-error]
when:
  trigger: gh run has no terminal to ask which run is meant
  command: gh run
  output: ID required when not running interactively
do:
  directive: Get it with `gh run list --commit "$(git rev-parse HEAD)" --json databaseId`. Just after a push, the newest run is still the previous commit's.
