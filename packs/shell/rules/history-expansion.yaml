format: 2
id: history-expansion
tags: [restates-error]
when:
  trigger: an interactive bash reads ! as a history reference
  output: ': event not found'
do:
  directive: 'The whole line was dropped. Run `set +H` once, or put the text in single quotes or a quoted heredoc. Do not escape it inside double quotes: the backslash stays in the text.'
