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
  directive: "Pass the code on standard input, on real lines: `python3 - <<'EOF'`. After a semicolon, for, if, with, try and def are not allowed, and the shell rewrites quotes, $ and backslashes. More escaping rarely mends it."
