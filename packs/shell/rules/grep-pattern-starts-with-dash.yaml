format: 2
id: grep-pattern-starts-with-dash
tags: [restates-error]
when:
  trigger: grep takes a pattern that starts with a dash for an option
  command: grep
  output:
    - "grep: invalid option -- '>'"
    - "grep: invalid option -- ' '"
    - "grep: unrecognized option '--"
do:
  directive: "If that word is the text to look for, put -e before it: `grep -e '->' FILE`. Quotes do not help, since the shell removes them before grep sees the word."
