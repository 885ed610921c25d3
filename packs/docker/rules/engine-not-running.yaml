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
  directive: "Check `docker context ls` and DOCKER_HOST. Inside a container or sandbox there is usually no engine to start: run the project's steps directly, and say that the image is untested. Do not reinstall Docker or point the client at an engine that you were not given."
unproven: Proving the cure needs a Docker engine, and a scenario has none.
