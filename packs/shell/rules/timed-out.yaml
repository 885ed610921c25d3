format: 2
id: timed-out
when:
  trigger: a command is stopped at its time limit
  exit: timeout
  unless:
    command: timeout
  fallback: true
do:
  directive: Run a part of it, or start it in the background with a log. If it may wait for input or watch files, give it `< /dev/null` or its run-once option.
