format: 2
id: which-not-found
tags: [obvious-fix]
when:
  trigger: there is no which
  command: which
  output:
    - 'which: command not found'
    - 'which: not found'
do:
  directive: 'Use `command -v NAME`, which is built into every shell. Do not conclude that the program you asked about is missing: it is `which` that is.'
  instead: command -v {args}
  if:
    not: {args: [-*, '* -*']}
