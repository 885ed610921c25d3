examples:
  fires:
    - command: docker ps
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
    - command: docker images
      exit: 1
      output: Cannot connect to the Docker daemon at unix:///app/docker.sock. Is the docker daemon running?
  silent:
    - command: docker frobnicate
      exit: 1
      output: |
        docker: unknown command: docker frobnicate
        Run 'docker --help' for more information
