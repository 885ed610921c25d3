# yaml-language-server: $schema=../schemas/rule.schema.json
id: npm-start-bundle-not-been-built-028fa2
when:
  trigger: 'npm start fails with "error: the bundle has not been built"'
  command: npm start
  output: 'error: the bundle has not been built'
do:
  directive: Run `npm run build` first, then run `npm start` again.
  run: npm run build
examples:
  fires:
    - command: npm start
      exit: 1
      output: 'error: the bundle has not been built'
  silent:
    - command: npm start
      exit: 0
provenance:
  source: history
  written_from:
    - 90a4f993
    - 4e65d3fb
  evidence:
    hash: 8f55a1d94e59162f
    verdict: pass
    summary: 'history: seen in 3 runs, fix followed in 3; with no edit in between, error cleared in 3 and goal met in 3'
    seen: 3
    followed: 3
    cleared: 3
    succeeded: 3
