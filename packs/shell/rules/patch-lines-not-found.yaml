format: 2
id: patch-lines-not-found
when:
  trigger: apply_patch cannot find the lines of a hunk
  tool: edit
  output: Failed to find expected lines in
  fallback: true
do:
  directive: Read those lines again, and copy them exactly; only indentation may differ. If they are there, the hunks are out of the file's order, two share a line, or a line is given only in part.
unproven: A scenario has a shell, and none of the agent's other tools.
