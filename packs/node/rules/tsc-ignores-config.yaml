format: 2
id: tsc-ignores-config
tags: [restates-error]
when:
  trigger: tsc is given a file, and so ignores tsconfig.json
  command: tsc
  output:
    - Cannot use JSX unless the '--jsx' flag is provided
  if:
    file: tsconfig*.json
    contains: '"jsx"'
    args: {regex: '\.[jt]sx?( |$)'}
do:
  directive: 'These errors are false: with a file on its command line, tsc ignores tsconfig.json. Run `tsc --noEmit -p PATH/tsconfig.json`, and filter the output.'
