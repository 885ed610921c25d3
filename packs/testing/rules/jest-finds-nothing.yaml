format: 2
id: jest-finds-nothing
tags: [restates-error]
when:
  trigger: Jest finds no tests
  command: [jest, npx jest, npm test, npm run, pnpm, yarn]
  output: No tests found, exiting with code 1
do:
  directive: A file must fit both testMatch (see `jest --listTests`) and your argument, a regular expression for paths. Use -t for a name, and --runTestsByPath for a path with brackets. --passWithNoTests tests nothing.
