format: 2
id: vitest-finds-nothing
tags: [restates-error]
when:
  trigger: Vitest finds no test file that fits its argument
  output: 'No test files found, exiting with code 1 filter:'
do:
  directive: A file must fit both the `include` that is printed and your filter. The filter is plain text, not a glob, and counts from the config's root. --passWithNoTests tests nothing.
