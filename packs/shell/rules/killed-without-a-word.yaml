format: 2
id: killed-without-a-word
when:
  trigger: a command ends with exit code 137
  exit: 137
  unless:
    command: [kill, pkill, killall, timeout]
  fallback: true
do:
  directive: 137 means that it was killed from outside, usually for lack of memory, so the last lines of its output are not the cause. Use fewer jobs or workers, or smaller batches. In a container the limit is in /sys/fs/cgroup/memory.max, while `free` shows the host.
unproven: A scenario cannot safely exhaust memory.
