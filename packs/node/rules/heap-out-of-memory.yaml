format: 2
id: heap-out-of-memory
when:
  trigger: node runs out of heap
  output: JavaScript heap out of memory
do:
  directive: The numbers after Mark-Compact or Mark-sweep show the limit that was hit, in MB. Put `NODE_OPTIONS=--max-old-space-size=N` in front of the command, with about twice that and less than the machine's memory; child processes inherit it, unless a script sets its own. If it fails again, look for a leak.
