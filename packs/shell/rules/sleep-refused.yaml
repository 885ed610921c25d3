id: sleep-refused
tags: [restates-error]
when:
  trigger: the agent's harness refuses a command that starts with sleep
  output: 'Blocked: sleep'
do:
  directive: 'Nothing on that line ran. Let a command do the waiting: `gh pr checks --watch`, `gh run watch ID --exit-status`, `curl --retry 10 --retry-connrefused`, or `until CHECK; do sleep 2; done`. A background command reports when it ends, so do not poll its log.'
unproven: Claude Code prints this, and a scenario has no agent's harness.
