format: 2
id: argument-list-too-long
tags: [restates-error]
when:
  trigger: a pattern expands to more arguments than a program can take
  output: Argument list too long
do:
  directive: 'Let find pass the names in batches: `find FOLDER -maxdepth 1 -name ''PATTERN'' -exec COMMAND {} +`. Pass long text in a file.'
