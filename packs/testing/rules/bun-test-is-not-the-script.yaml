format: 2
id: bun-test-is-not-the-script
when:
  trigger: bun's own test runner fails on tests that were written for another
  command: bun test
  output: 'ReferenceError: {name} is not defined'
  if:
    file: ./package.json
    contains: ['"test": "vitest', '"test": "jest']
do:
  directive: "`bun test` starts bun's own runner, which reads neither the test script in package.json nor its config. Use `bun run test`. Do not change the tests or their mocks for these failures."
