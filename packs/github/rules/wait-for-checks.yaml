format: 3
id: wait-for-checks
tags: [restates-error]
when:
  trigger: the agent's harness refuses a sleep before a look at CI
  output: 'Blocked: sleep'
  if:
    command: [gh pr checks, gh run view, gh run list]
do:
  directive: gh can do the waiting, with no loop to write. `gh pr checks N --watch --fail-fast` and `gh run watch ID --exit-status` end when CI does, with its result. Run one in the background if CI is slow.
unproven: Claude Code prints this, and a scenario has no agent's harness.
