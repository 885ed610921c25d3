format: 2
id: one-liner-syntax
tags: [restates-error]
when:
  trigger: code passed with python -c does not parse
  command: python -c
  output:
    - 'SyntaxError: invalid syntax'
    - 'SyntaxError: unexpected character after line continuation character'
    - 'SyntaxError: unterminated string literal'
  if:
    output: File "<string>"
do:
  directive: 'Pass the code on real lines, with `python3 - <<''EOF''`: for, if and with cannot follow a semicolon, and the shell rewrites quotes, $ and backslashes.'
