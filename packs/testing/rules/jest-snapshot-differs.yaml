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
  directive: If your change was meant to cause the difference, update that one file. -u over the whole suite records bugs as expected.
