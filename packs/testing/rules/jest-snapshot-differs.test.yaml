examples:
  fires:
    - command: jest
      exit: 1
      output: |
        2 |
              at Object.<anonymous> (shop.test.js:1:58)
         › 1 snapshot failed.
        Snapshot Summary
         › 1 snapshot failed from 1 test suite. Inspect your code changes or re-run jest with `-u` to update them.
        Test Suites: 1 failed, 1 total
        Tests:       1 failed, 1 total
    - command: jest
      exit: 1
      output: |
        2 |
              at Object.<anonymous> (cart.test.js:1:58)
         › 1 snapshot failed.
        Snapshot Summary
         › 2 snapshots failed from 2 test suites. Inspect your code changes or re-run jest with `-u` to update them.
        Test Suites: 2 failed, 2 total
        Tests:       2 failed, 2 total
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
scenario:
  needs: [node, jest]
  setup: |
    echo '{"jest": {"transform": {}}}' > package.json
    mkdir __snapshots__
    echo 'test("total", () => expect(2).toMatchSnapshot())' | tee shop.test.js > cart.test.js
    printf '// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`total 1`] = `1`;\n' | tee __snapshots__/{shop,cart}.test.js.snap
  command: jest shop.test.js
  fix: jest -u shop.test.js
  check: |
    grep '`2`' __snapshots__/shop.test.js.snap
    grep '`1`' __snapshots__/cart.test.js.snap
