format: 3
id: escaped-bang
when:
  trigger: a script arrives with a backslash before an exclamation mark
  command: [python, node, awk, sqlite3, bun]
  output:
    - \!
    - 'unrecognized token: "\"'
    - unexpected character '\'
  if:
    output: [SyntaxError, Syntax Error, unrecognized token, unexpected character]
    any:
      - output: '\!'
      - args: {regex: '!'}
do:
  directive: The script arrived with `\!`. If you did not write the backslash, your shell tool adds it, whatever the quotes. Do without `!` (`not a == b`, `<>` in SQL), or write the script to a file with your edit tool.
