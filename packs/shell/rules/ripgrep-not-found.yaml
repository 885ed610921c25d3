format: 2
id: ripgrep-not-found
tags: [restates-error]
when:
  trigger: there is no rg
  command: rg
  output:
    - 'rg: command not found'
    - 'rg: not found'
    - 'command not found: rg'
do:
  directive: Use `git grep -nE` or `grep -rnE`, with --include for -g and -t. Without -E, or with rg's own options, the search can find nothing and give no error.
