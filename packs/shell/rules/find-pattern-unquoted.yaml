format: 2
id: find-pattern-unquoted
when:
  trigger: the shell expands a pattern that was meant for find
  command: find
  output: 'find: paths must precede expression'
do:
  directive: "Quote the pattern, as in `-name '*.c'`, and join several with `\\( -name A -o -name B \\)`. Do not run it from another folder to lose the error: where one file matches, find silently looks for that name alone."
