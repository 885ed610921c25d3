format: 2
id: edit-file-changed
when:
  trigger: a file has changed since the agent read it
  tool: edit
  output: File has been modified since read
  fallback: true
do:
  directive: If you did read it again, something keeps rewriting it, such as a formatter, a hook or another agent. Read and edit it with no command in between, and do not write your old copy over it.
unproven: A scenario has a shell, and none of the agent's other tools.
