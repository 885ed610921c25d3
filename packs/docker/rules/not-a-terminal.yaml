id: not-a-terminal
tags: [common, restates-error]
when:
  trigger: docker is asked for a terminal where there is none
  command: docker
  output:
    - the input device is not a TTY
    - cannot attach stdin to a TTY-enabled container
do:
  directive: 'Drop -t, keep -i only if you pipe input in, and give the command to run in place of a shell. Do not fake a terminal: a shell would wait for input for ever.'
unproven: Proving the cure needs a Docker engine, and a scenario has none.
