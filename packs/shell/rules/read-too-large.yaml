format: 2
id: read-too-large
when:
  trigger: a file is too large for the agent's read tool
  tool: read
  output:
    - exceeds maximum allowed tokens
    - exceeds maximum allowed size
  fallback: true
do:
  directive: 'Find the place with `grep -n` and read only around it, in place of paging from the top. A limit counts lines, so it does not help with JSON, a log or a bundle whose lines are long: use jq, `grep -o` or `cut -c 1-300`.'
unproven: A scenario has a shell, and none of the agent's other tools.
