examples:
  fires:
    - command: docker ps
      exit: 1
      output: permission denied while trying to connect to the docker API at unix:///app/docker.sock
    - command: docker ps
      exit: 1
      output: 'permission denied while trying to connect to the Docker daemon socket at unix:///app/docker.sock: Get "http://%2Fapp%2Fdocker.sock/v1.50/containers/json": dial unix /app/docker.sock: connect: permission denied'
  silent:
    - command: docker ps
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
