# Reported in https://github.com/LukeSmithxyz/mutt-wizard/pull/1022
format: 2
id: macos-head-negative
tags: [restates-error]
when:
  trigger: the head of macOS takes no negative count
  command: head
  output: 'head: illegal line count -- -'
do:
  directive: It printed nothing, so a file or a variable that was to get the result is empty. `sed '$d'` drops the last line; for the last three, use `tail -r | tail -n +4 | tail -r`.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
