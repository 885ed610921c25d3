format: 3
id: django-migrations-conflict
tags: [restates-error]
when:
  trigger: two Django migrations have the same parent
  output: Conflicting migrations detected; multiple leaf nodes
do:
  directive: Add --noinput to `makemigrations --merge`, which otherwise waits for an answer. Do not delete or renumber an applied migration.
