format: 2
id: vitest-finds-nothing
when:
  trigger: Vitest finds no test file that fits its argument
  output: 'No test files found, exiting with code 1 filter:'
do:
  directive: The argument is plain text to find in paths under the config's root, not a glob. In a monorepo that root is the package, so leave its folder off; the file must also fit the include line shown. Do not add --passWithNoTests, which tests nothing.
