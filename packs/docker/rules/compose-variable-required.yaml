format: 2
id: compose-variable-required
tags: [restates-error]
when:
  trigger: Compose requires a variable that is not set
  command: [docker compose, docker-compose]
  output: required variable {name} is missing a value
do:
  directive: Set it in the shell or in the .env beside the Compose file; a service's env_file is not read for this. Do not invent a production value.
