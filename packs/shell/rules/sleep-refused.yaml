id: sleep-refused
tags: [restates-error]
when:
  trigger: the agent's harness refuses a command that starts with sleep
  output: 'Blocked: sleep'
  unless: {command: [gh pr checks, gh run view, gh run list]}
do:
  directive: A background command reports when it ends, so its output needs no watching. For a server, let `curl --retry 10 --retry-connrefused` do the waiting.
unproven: Claude Code prints this, and a scenario has no agent's harness.
