format: 2
id: patch-does-not-fit
tags: [restates-error]
when:
  trigger: patch cannot apply some or all of a change
  command: patch
  output:
    - 'Hunk #{number} FAILED'
    - malformed patch at line
    - Reversed (or previously applied) patch detected
do:
  directive: Other hunks may have gone in, so do not run it again. Read the file and any .rej, edit the rest directly, and remove the .orig and .rej files.
