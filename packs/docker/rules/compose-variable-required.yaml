id: compose-variable-required
when:
  trigger: Compose requires a variable that is not set
  command:
    - docker compose
    - docker-compose
  output: required variable {name} is missing a value
do:
  directive: Set it in the shell, or in the .env beside the Compose file; a service's env_file is not read for this. Take the value from the project's template or the user. Do not remove the `:?` check or invent a production value.
examples:
  fires:
    - command: docker compose config
      exit: 1
      output: 'error while interpolating services.web.ports.[]: required variable PORT is missing a value'
  silent:
    - command: docker compose -f nothing.yaml config
      exit: 1
      output: 'compose file "/app/nothing.yaml" is invalid: open /app/nothing.yaml: no such file or directory'
unproven: 'The cure needs judgement: what the value should be.'
