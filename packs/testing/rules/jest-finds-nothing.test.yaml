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
      output: |
        at Array.map (<anonymous>)
              at Emittery.emit (../usr/local/npm/node_modules/emittery/index.js:361:23)
        Test Suites: 1 failed, 1 total
        Tests:       0 total
        Snapshots:   0 total
        Time:        1.605 s
        Ran all test suites.
scenario:
  needs: [node, jest]
  setup: |
    echo '{"jest": {"transform": {}}}' > package.json
    mkdir '[id]'
    echo 'test("total", () => require("fs").writeFileSync("ran", ""))' > '[id]/page.test.js'
  command: jest '[id]/page.test.js'
  fix: jest --runTestsByPath '[id]/page.test.js'
  check: |
    test -f ran
