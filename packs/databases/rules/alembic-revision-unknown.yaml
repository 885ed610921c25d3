format: 3
id: alembic-revision-unknown
tags: [restates-error]
when:
  trigger: the database is at an Alembic revision that this checkout lacks
  output: Can't locate revision identified by
do:
  directive: 'Another branch probably migrated this database: `git log --all -S REVISION` finds the file. Bring it back, or use a new database. Do not stamp, which leaves the schema changed.'
