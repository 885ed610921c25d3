format: 2
id: file-not-found
tags: [obvious-fix]
when:
  trigger: there is no file program
  command: file
  output:
    - 'file: command not found'
    - 'file: not found'
    - 'command not found: file'
do:
  directive: 'Read the first bytes with od: 7f 45 4c 46 is ELF, 1f 8b gzip, 50 4b zip, and most other formats spell their name.'
  instead: od -A d -t x1z -N 64 {args}
  if:
    line: last
    not:
      - {args: [-*, '* *', '*[*]*']}
      - {command: [grep, awk, cut, sed]}
