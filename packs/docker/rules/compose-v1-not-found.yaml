format: 2
id: compose-v1-not-found
tags: [common, restates-error]
when:
  trigger: there is no program called docker-compose
  command: docker-compose
  output:
    - 'docker-compose: command not found'
    - 'docker-compose: not found'
    - 'command not found: docker-compose'
do:
  directive: Compose is now `docker compose`, with the same arguments. Do not install docker-compose with pip, which gives the abandoned version 1.
