id: sleep-refused
tags: [restates-error]
when:
  trigger: the agent's harness refuses a command that starts with sleep
  output: 'Blocked: sleep'
do:
  directive: 'Let a command do the waiting: `gh pr checks --watch`, `gh run watch ID --exit-status`, or `curl --retry 10 --retry-connrefused`. A background command reports when it ends.'
unproven: Claude Code prints this, and a scenario has no agent's harness.
