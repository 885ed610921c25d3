format: 2
id: source-in-sh
tags: [obvious-fix]
when:
  trigger: source is used in a shell that is not bash
  command: source
  output: 'source: not found'
do:
  directive: 'This shell is plain sh: write `. ./FILE`, with a slash in the path. Do not run the file as a script, because its variables end with that process.'
  instead: . {args}
  if:
    args: '*/*'
    not: {args: '* *'}
