format: 2
id: process-killed
tags: [restates-error]
when:
  trigger: a process is killed from outside, usually for using too much memory
  output:
    - 'line {line}: {pid} Killed'
  unless:
    command: [kill, pkill, timeout]
do:
  directive: Unless you killed it, it ran out of memory, and will again. Use fewer jobs or smaller batches. A container's limit is in /sys/fs/cgroup/memory.max.
unproven: 'The cure needs judgement: how the work can use less memory.'
