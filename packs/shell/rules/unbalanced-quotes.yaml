format: 2
id: unbalanced-quotes
when:
  trigger: the shell cannot parse a line because of its quotes or brackets
  output:
    - unexpected EOF while looking for matching
    - '-c: line {line}: syntax error near unexpected token'
    - 'eval: line {line}: syntax error near unexpected token'
    - 'bash: line {line}: syntax error near unexpected token'
    - 'sh: syntax error near unexpected token'
    - 'syntax error: unexpected end of file'
    - Unterminated quoted string
    - 'zsh:{line}: unmatched'
    - '(eval):{line}: unmatched'
    - ':{line}: parse error near `)'
    - ':{line}: unknown file attribute'
  unless:
    output: '.sh: line {line}: '  # the fault is in a script's file, and not in how the call is quoted
  fallback: true
do:
  directive: Put text with quotes, brackets or backticks in a quoted heredoc (`<<'EOF'`). Inside single quotes a backslash escapes nothing. Earlier lines may have run.
