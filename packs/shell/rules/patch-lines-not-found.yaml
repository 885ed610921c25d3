format: 2
id: patch-lines-not-found
when:
  trigger: apply_patch cannot find the lines of a hunk
  tool: edit
  output: Failed to find expected lines in
  fallback: true
do:
  directive: Indentation is not the cause, as apply_patch ignores it. It also says this of lines that are there, if the hunks are out of the file's order, if two share a line, or if a line is given only in part. Send one small hunk of whole lines.
unproven: A scenario has a shell, and none of the agent's other tools.
