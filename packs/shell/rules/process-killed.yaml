format: 2
id: process-killed
when:
  trigger: a process is killed from outside, usually for using too much memory
  output:
    - 'line {line}: {pid} Killed'
  unless:
    command: [kill, pkill, timeout]
do:
  directive: 'Unless you killed it, it ran out of memory: the limit is in /sys/fs/cgroup/memory.max, while `free` shows the host. Use fewer jobs (`make -j2`), smaller batches or streaming. Running it again unchanged ends the same way.'
unproven: 'The cure needs judgement: how the work can use less memory.'
