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
  directive: A limit counts lines, so it may not help where they are long, as in JSON or a log. Use jq, or `grep -n PATTERN FILE | cut -c 1-300`.
unproven: A scenario has a shell, and none of the agent's other tools.
