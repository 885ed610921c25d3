format: 2
id: hex-viewer-not-found
tags: [obvious-fix]
when:
  trigger: there is no xxd or hexdump
  command:
    - xxd
    - hexdump -C
    - hexdump
  output:
    - 'xxd: command not found'
    - 'xxd: not found'
    - 'command not found: xxd'
    - 'hexdump: command not found'
    - 'hexdump: not found'
    - 'command not found: hexdump'
do:
  directive: Use `od -A x -t x1z -v FILE`; -N limits the bytes and -j skips some. `od -x` swaps each pair of bytes.
  instead: od -A x -t x1z -v {args}
  if:
    line: last
    not:
      - {args: [-*, '* *', '*[*]*']}
      - {command: [grep, awk, cut, sed]}
