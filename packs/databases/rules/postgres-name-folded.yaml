format: 3
id: postgres-name-folded
when:
  trigger: PostgreSQL finds no such table or column
  command: [psql, docker, docker-compose, kubectl]
  output: ['ERROR: relation "{name}" does not exist', 'ERROR: column {name} does not exist']
do:
  directive: Read the real names with `\dt *.*` and `\d "Table"` before you guess again. A name with capitals, as Prisma, TypeORM and Entity Framework make them, needs double quotes, and the shell takes those away inside -c "...". Send the SQL in a quoted heredoc (<<'SQL'), with text values in single quotes.
