format: 2
id: apply-corrupt-patch
when:
  trigger: git apply rejects a patch whose hunk headers have wrong line counts
  command: git apply
  output: corrupt patch at
do:
  directive: 'Add --recount, which works the counts out from the hunks. If that fails too, edit the file directly: a count that is too low silently drops the end of a hunk.'
  instead: git apply --recount {args}
  if:
    not: {command: git apply --recount}
