format: 3
id: postgres-name-folded
tags: [restates-error]
when:
  trigger: PostgreSQL finds no such table or column
  command: [psql, docker, docker-compose, kubectl]
  output: ['ERROR: relation "{name}" does not exist', 'ERROR: column {name} does not exist']
do:
  directive: 'Read the real names with `\dt *.*`. If one has capitals it needs double quotes, which the shell strips inside -c "...": send the SQL in a quoted heredoc.'
