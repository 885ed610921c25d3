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
  directive: Other hunks may have gone in, so read the file and any .rej before you go on, and make the rest with a direct edit. Do not run the patch again or force it, which can reverse or repeat what was applied. Remove the .orig and .rej files afterwards.
