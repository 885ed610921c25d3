format: 2
id: unbalanced-quotes
when:
  trigger: the shell cannot parse a line because of its quotes or brackets
  output:
    - unexpected EOF while looking for matching
    - '-c: line {line}: syntax error near unexpected token'
    - 'eval: line {line}: syntax error near unexpected token'
    - 'sh: line {line}: syntax error near unexpected token'
    - 'sh: syntax error near unexpected token'
    - 'syntax error: unexpected end of file'
    - Unterminated quoted string
    - 'zsh:{line}: unmatched'
    - '(eval):{line}: unmatched'
    - ':{line}: parse error near `)'
    - ':{line}: unknown file attribute'
  fallback: true
do:
  directive: "Put text that holds quotes, brackets or backticks in a quoted heredoc (`<<'EOF'`), whose end word must not occur in the text, and check scripts with `bash -n`. Do not add backslashes: inside single quotes they escape nothing. An unexpected end of file is an unclosed block, or Windows line endings. Earlier lines may have run already."
