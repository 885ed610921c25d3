format: 2
id: heap-out-of-memory
tags: [restates-error]
when:
  trigger: node runs out of heap
  output: JavaScript heap out of memory
do:
  directive: Put `NODE_OPTIONS=--max-old-space-size=N` before the command, with twice the MB shown after Mark-Compact, and less than the machine has. If it fails again, look for a leak.
