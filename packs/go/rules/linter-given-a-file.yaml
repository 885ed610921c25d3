format: 3
id: linter-given-a-file
tags: [restates-error]
when:
  trigger: golangci-lint is given one file of a package
  command: golangci-lint run
  output: 'undefined: {name} (typecheck)'
  if:
    args: {regex: '\.go( |$)'}
do:
  directive: 'These errors are probably false: a file is checked without its neighbours. Name the package''s folder, and add `--new-from-rev=HEAD` to see only what you changed.'
unproven: Versions of golangci-lint word this differently, so a scenario would depend on the version.
