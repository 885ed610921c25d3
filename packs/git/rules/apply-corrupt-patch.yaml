format: 2
id: apply-corrupt-patch
when:
  trigger: git apply rejects a patch whose hunk headers have wrong line counts
  command: git apply
  output: corrupt patch at
do:
  directive: 'Add --recount, which works the counts out from the hunks. If that fails too, a line lacks its leading space or the last newline is missing: edit the file directly. Do not go on guessing the numbers: counts that are too low drop the end of the hunk without a word.'
  instead: git apply --recount {args}
  if:
    not: {command: git apply --recount}
