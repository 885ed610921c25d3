format: 3
id: linter-is-running
when:
  trigger: another golangci-lint holds the lock
  output: parallel golangci-lint is running
do:
  directive: Nothing was linted. The lock is one for the whole machine, so the other run may be an editor's or another worktree's. Do not kill it. With --allow-serial-runners, this one waits its turn.
unproven: It takes two runs that overlap for five seconds, so a scenario would depend on the machine's speed.
