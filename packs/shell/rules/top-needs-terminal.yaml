id: top-needs-terminal
tags: [obvious-fix]
when:
  trigger: top is run with no terminal
  command: top
  output: 'top: failed tty get'
do:
  directive: Use batch mode with a count, `top -b -n 1`. Do not give -b alone, which never ends.
  instead: top -b -n 1 {args}
