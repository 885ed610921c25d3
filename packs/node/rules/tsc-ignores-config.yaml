format: 2
id: tsc-ignores-config
when:
  trigger: tsc is given a file, and so ignores tsconfig.json
  command: tsc
  output:
    - Cannot use JSX unless the '--jsx' flag is provided
  if:
    file: tsconfig*.json
    contains: '"jsx"'
do:
  directive: With a file on its command line, tsc does not read tsconfig.json, so these errors are false. Check the project with `tsc --noEmit -p PATH/tsconfig.json`, and filter the output. Do not change the code or the config for them.
