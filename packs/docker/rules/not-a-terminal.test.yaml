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
