format: 2
id: edit-file-changed
when:
  trigger: a file has changed since the agent read it
  tool: edit
  output: File has been modified since read
  fallback: true
do:
  directive: 'A formatter, a commit hook or a checkout makes all earlier reads stale, so read each file again before its next edit. If you ran none of those, someone else is editing: keep their change, and do not write your old copy over it from the shell.'
unproven: A scenario has a shell, and none of the agent's other tools.
