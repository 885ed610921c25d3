format: 2
id: killed-without-a-word
when:
  trigger: a command ends with exit code 137
  exit: 137
  unless:
    command: [kill, pkill, killall, timeout]
  fallback: true
do:
  directive: 137 means killed, usually for lack of memory, so the last lines are not the cause. Use fewer workers. A container's limit is in /sys/fs/cgroup/memory.max.
unproven: A scenario cannot safely exhaust memory.
