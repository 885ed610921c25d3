id: yarn-command-not-found-8463fa
when:
  trigger: 'yarn fails with "yarn: command not found"'
  command: yarn
  output: 'yarn: command not found'
do:
  directive: Use `npm run` in place of `yarn`, with the same arguments.
  instead: npm run {args}
  guard: warn
examples:
  fires:
    - command: yarn docs
      exit: 127
      output: 'bash: yarn: command not found'
  silent:
    - command: npm run docs
      exit: 0
provenance:
  source: history
  written_from:
    - 90a4f993
    - 4e65d3fb
  evidence:
    hash: 9ba28731b6cdeb6a
    verdict: pass
    summary: 'history: seen in 3 runs, fix followed in 3; with no edit in between, error cleared in 3 and goal met in 3'
    seen: 3
    followed: 3
    cleared: 3
    succeeded: 3
status: retired
retirement_reason: Rejected.
