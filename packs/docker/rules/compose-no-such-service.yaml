format: 2
id: compose-no-such-service
tags: [restates-error]
when:
  trigger: Compose does not know that service
  command: [docker compose, docker-compose]
  output: no such service
do:
  directive: Use a name from `docker compose config --services`, not the container's name from `docker ps`, and pass the same -f and --profile options as when it was started.
