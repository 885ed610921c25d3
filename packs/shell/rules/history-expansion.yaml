id: history-expansion
when:
  trigger: an interactive bash reads ! as a history reference
  output: ': event not found'
do:
  directive: 'The whole line was dropped. Run `set +H` once, or put the text in single quotes or a quoted heredoc. Do not escape it inside double quotes: the backslash stays in the text.'
examples:
  fires:
    - command: git commit -m "Handle !important"
      exit: unknown
      output: 'bash: !important: event not found'
  silent:
    - command: 'false'
      exit: 1
unproven: History expansion happens only in an interactive shell, and a scenario's is not one.
