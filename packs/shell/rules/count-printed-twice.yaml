format: 3
id: count-printed-twice
when:
  trigger: grep -c prints 0 and fails, so a fallback adds a second 0
  output:
    - '[: 0 0: integer expression expected'
    - ': 0 0: syntax error in expression'
    - 'integer expression expected: 0\n0'
    - "bad math expression: operator expected at `0'"
  if: {command: grep -c, all: [command: echo 0]}
do:
  directive: With no match, `grep -c` prints 0 and also fails, so `|| echo 0` adds a second line. Write `|| true`. What the script decided from that number is not to be trusted.
