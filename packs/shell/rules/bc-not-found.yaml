format: 2
id: bc-not-found
tags: [restates-error]
when:
  trigger: there is no bc
  command: bc
  output:
    - 'bc: command not found'
    - 'bc: not found'
    - 'command not found: bc'
do:
  directive: Use awk, as in `awk 'BEGIN { print 7 / 2 }'`, or Python. Do not switch to `$((…))`, which drops fractions without a word.
