id: disk-full
tags: [restates-error]
when:
  trigger: there is no space left
  output: No space left on device
do:
  directive: Find which file system is full with `df -h` and `df -i`; a small /tmp is cured by TMPDIR. Free only caches and files that you made, and write the last file again, as it is cut short. Do not delete what you cannot recreate.
unproven: 'The cure needs judgement: what may be deleted.'
