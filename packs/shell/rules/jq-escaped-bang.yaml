format: 2
id: jq-escaped-bang
when:
  trigger: a jq filter arrives with a backslash before !=
  command: [jq, gh --jq]
  output: '\!='
  if:
    output: [syntax error, failed to parse jq expression]
do:
  directive: 'The filter arrived with `\!=`. If you did not write the backslash, your shell tool adds it, whatever the quotes: write `select(.a == 1 | not)`, or just `select(.a)` for "is not null or false".'
