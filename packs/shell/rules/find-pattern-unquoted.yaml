format: 2
id: find-pattern-unquoted
tags: [restates-error]
when:
  trigger: the shell expands a pattern that was meant for find
  command: find
  output: 'find: paths must precede expression'
do:
  directive: Quote the pattern, as in `-name '*.c'`, and join several with `\( -name A -o -name B \)`.
