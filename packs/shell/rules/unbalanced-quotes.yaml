id: unbalanced-quotes
when:
  trigger: the shell cannot parse a line because of its quotes or brackets
  output:
    - unexpected EOF while looking for matching
    - syntax error near unexpected token
    - 'Syntax error: Unterminated quoted string'
do:
  directive: "Put text that holds quotes, brackets or backticks in a quoted heredoc (`<<'EOF'`), whose end word must not occur in the text, and check scripts with `bash -n`. Do not add backslashes: inside single quotes they escape nothing. Earlier lines may have run already."
examples:
  fires:
    - command: echo 'it's done'
      exit: 2
      output: "bash: -c: line 1: unexpected EOF while looking for matching `''"
    - command: echo total(3)
      exit: 2
      output: |
        bash: -c: line 1: syntax error near unexpected token `('
        bash: -c: line 1: `echo total(3)'
    - command: echo 'it's done'
      exit: 2
      output: 'sh: 1: Syntax error: Unterminated quoted string'
  silent:
    - command: python3 -c 'a b'
      exit: 1
      output: "  File \"<string>\", line 1\n    a b\n      ^\nSyntaxError: invalid syntax\n"
unproven: 'The cure needs judgement: how the line was meant to read.'
