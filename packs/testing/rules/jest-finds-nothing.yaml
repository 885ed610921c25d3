id: jest-finds-nothing
when:
  trigger: Jest finds no tests
  command:
    - jest
    - npx jest
    - npm test
    - npm run
  output: No tests found, exiting with code 1
do:
  directive: "The argument is a regular expression for paths under this config's root: see `jest --listTests`, use -t for a test's name, and --runTestsByPath for a path with brackets. Do not add --passWithNoTests as the message offers, which tests nothing."
examples:
  fires:
    - command: jest shop
      exit: 1
      output: |
        No tests found, exiting with code 1
        Run with `--passWithNoTests` to exit with code 0
        In /app
          1 file checked.
          testMatch: **/__tests__/**/*.[jt]s?(x), **/?(*.)+(spec|test).[tj]s?(x) - 0 matches
          testPathIgnorePatterns: /node_modules/ - 1 match
          testRegex:  - 0 matches
  silent:
    - command: jest
      exit: 1
      output: "          at Array.map (<anonymous>)\n      at Emittery.emit (../usr/local/npm/node_modules/emittery/index.js:361:23)\nTest Suites: 1 failed, 1 total\nTests:       0 total\nSnapshots:   0 total\nTime:        1.605 s\nRan all test suites.\n"
unproven: 'The cure needs judgement: which tests were meant.'
