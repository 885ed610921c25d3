format: 2
id: jest-finds-nothing
when:
  trigger: Jest finds no tests
  command: [jest, npx jest, npm test, npm run, pnpm, yarn]
  output: No tests found, exiting with code 1
do:
  directive: "The argument is a regular expression for paths under this config's root: see `jest --listTests`, use -t for a test's name, and --runTestsByPath for a path with brackets. Do not add --passWithNoTests as the message offers, which tests nothing."
