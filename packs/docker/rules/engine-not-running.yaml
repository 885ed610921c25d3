id: engine-not-running
tags:
  - common
when:
  trigger: the Docker client finds no engine
  command:
    - docker
    - docker-compose
  output:
    - Cannot connect to the Docker daemon
    - failed to connect to the docker API
do:
  directive: "Check `docker context ls` and DOCKER_HOST. Inside a container or sandbox there is usually no engine to start: run the project's steps directly, and say that the image is untested. Do not reinstall Docker or point the client at an engine that you were not given."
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
unproven: Proving the cure needs a Docker engine, and a scenario has none.
