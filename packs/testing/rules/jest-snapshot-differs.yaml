format: 2
id: jest-snapshot-differs
tags: [restates-error]
when:
  trigger: a Jest snapshot no longer matches
  command: [jest, npx jest, npm test, npm run, pnpm, yarn]
  output:
    - snapshot failed from
    - snapshots failed from
do:
  directive: Read the difference first. If your change was meant to cause it, update that one file and review the result in `git diff`. Do not run -u over the whole suite, which records bugs as the expected output.
