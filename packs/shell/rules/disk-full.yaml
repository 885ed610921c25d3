id: disk-full
tags: [restates-error]
when:
  trigger: there is no space left
  output: No space left on device
do:
  directive: See `df -h` and `df -i`; TMPDIR cures a small /tmp. Free only caches and your own files, and write the last file again, as it is cut short.
unproven: 'The cure needs judgement: what may be deleted.'
