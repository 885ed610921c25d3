format: 2
id: sed-expression
tags: [restates-error]
when:
  trigger: sed cannot parse its expression
  command: sed
  output: 'sed: -e expression #'
do:
  directive: That sed changed nothing. With slashes in the text, use `s|old|new|`; for several lines or quotes, use your edit tool.
