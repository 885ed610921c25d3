id: compose-no-such-service
when:
  trigger: Compose does not know that service
  command:
    - docker compose
    - docker-compose
  output: no such service
do:
  directive: Use a name from `docker compose config --services`, not the container's name from `docker ps`, and pass the same -f and --profile options as when it was started.
examples:
  fires:
    - command: docker compose config app-web-1
      exit: 1
      output: 'no such service: app-web-1'
  silent:
    - command: docker compose -f nothing.yaml config
      exit: 1
      output: 'compose file "/app/nothing.yaml" is invalid: open /app/nothing.yaml: no such file or directory'
unproven: 'The cure needs judgement: which service was meant.'
