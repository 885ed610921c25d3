id: jest-snapshot-differs
when:
  trigger: a Jest snapshot no longer matches
  command:
    - jest
    - npx jest
    - npm test
    - npm run
  output:
    - snapshot failed from
    - snapshots failed from
do:
  directive: Read the difference first. If your change was meant to cause it, update that one file and review the result in `git diff`. Do not run -u over the whole suite, which records bugs as the expected output.
examples:
  fires:
    - command: jest
      exit: 1
      output: "      2 |\n      at Object.<anonymous> (shop.test.js:1:58)\n › 1 snapshot failed.\nSnapshot Summary\n › 1 snapshot failed from 1 test suite. Inspect your code changes or re-run jest with `-u` to update them.\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total\n"
    - command: jest
      exit: 1
      output: "      2 |\n      at Object.<anonymous> (cart.test.js:1:58)\n › 1 snapshot failed.\nSnapshot Summary\n › 2 snapshots failed from 2 test suites. Inspect your code changes or re-run jest with `-u` to update them.\nTest Suites: 2 failed, 2 total\nTests:       2 failed, 2 total\n"
  silent:
    - command: jest nothing
      exit: 1
      output: |
        Run with `--passWithNoTests` to exit with code 0
        In /app
          2 files checked.
          testMatch: **/__tests__/**/*.[jt]s?(x), **/?(*.)+(spec|test).[tj]s?(x) - 1 match
          testPathIgnorePatterns: /node_modules/ - 2 matches
          testRegex:  - 0 matches
        Pattern: nothing - 0 matches
unproven: 'The cure needs judgement: whether the new output is right.'
