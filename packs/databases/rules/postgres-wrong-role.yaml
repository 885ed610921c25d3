format: 3
id: postgres-wrong-role
tags: [restates-error]
when:
  trigger: PostgreSQL knows no such role
  output: 'FATAL: role "{role}" does not exist'
do:
  directive: 'Pass both -U and -d, from .env or the compose file: a container with POSTGRES_USER set has no `postgres` role. Do not remove the volume to get in.'
