format: 3
id: postgres-url-parameter
when:
  trigger: a URL written for Prisma or another driver is given to a PostgreSQL client
  output: 'invalid URI query parameter:'
do:
  directive: Parameters such as schema, pgbouncer and connection_limit belong to the application's driver. Drop them for this call only, as in "${DATABASE_URL%%\?*}", and leave .env as it is. Keep an sslmode as PGSSLMODE, and a schema other than public as PGOPTIONS=-csearch_path=NAME.
