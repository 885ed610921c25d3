id: engine-not-running
tags: [common, restates-error]
when:
  trigger: the Docker client finds no engine
  command:
    - docker
    - docker-compose
  output:
    - Cannot connect to the Docker daemon
    - failed to connect to the docker API
do:
  directive: 'Check `docker context ls` and DOCKER_HOST. A container or sandbox has no engine to start: run the steps directly, and say that the image is untested.'
unproven: Proving the cure needs a Docker engine, and a scenario has none.
