format: 2
id: sed-expression
tags: [restates-error]
when:
  trigger: sed cannot parse its expression
  command: sed
  output: 'sed: -e expression #'
do:
  directive: That sed changed nothing. If the text holds slashes, use another delimiter (`s|old|new|`). For several lines, or text with quotes and brackets, use your edit tool or a script that replaces a literal string. More backslashes tend to give an edit that runs and is wrong.
