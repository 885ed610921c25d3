format: 3
id: jq-value-needs-parentheses
when:
  trigger: jq meets an operator in the value of an object
  command: [jq]
  output:
    - unexpected //, expecting '}'
    - unexpected '+', expecting '}'
do:
  directive: 'Quoting is not the cause. Before jq 1.8, a value with an operator needs parentheses: `{{line: (.line // 0)}`.'
unproven: jq 1.8 accepts the line, so a scenario would depend on the version.
