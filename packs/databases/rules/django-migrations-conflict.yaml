format: 3
id: django-migrations-conflict
when:
  trigger: two Django migrations have the same parent
  output: Conflicting migrations detected; multiple leaf nodes
do:
  directive: '`makemigrations --merge`, as the error suggests, asks a question that nobody can answer, so add --noinput. If both change the same field, read them first. Do not delete or renumber a migration that any database has applied.'
