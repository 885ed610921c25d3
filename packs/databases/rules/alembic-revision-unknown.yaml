format: 3
id: alembic-revision-unknown
when:
  trigger: the database is at an Alembic revision that this checkout lacks
  output: Can't locate revision identified by
do:
  directive: 'Most often another branch migrated this database, or the file was deleted: `git log --all -S REVISION` finds it. Bring that migration back, or use a new database for this branch. Do not stamp or empty alembic_version, since the schema keeps the changes and later migrations fail on them.'
