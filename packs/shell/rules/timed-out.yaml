format: 2
id: timed-out
when:
  trigger: a command is stopped at its time limit
  exit: timeout
  unless:
    command: timeout
  fallback: true
do:
  directive: The same command will be stopped again. If it is only slow, run a part of it, or start it in the background with its output in a file and read that. If it may wait for input, or is a server or a watcher, give it `< /dev/null` or its run-once option. What it had done so far stays done, and its children may still be running.
