id: not-a-terminal
tags:
  - common
when:
  trigger: docker is asked for a terminal where there is none
  command: docker
  output:
    - the input device is not a TTY
    - cannot attach stdin to a TTY-enabled container
do:
  directive: 'Drop -t, keep -i only if you pipe input in, and give the command to run in place of a shell. Do not fake a terminal: a shell would wait for input for ever.'
examples:
  fires:
    - command: docker run -it alpine sh
      exit: 1
      output: the input device is not a TTY
    - command: docker run -it alpine sh
      exit: 1
      output: cannot attach stdin to a TTY-enabled container because stdin is not a terminal
  silent:
    - command: docker run -i alpine sh
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
unproven: Proving the cure needs a Docker engine, and a scenario has none.
