format: 3
id: postgres-url-parameter
when:
  trigger: a URL written for Prisma or another driver is given to a PostgreSQL client
  output: 'invalid URI query parameter:'
do:
  directive: That parameter belongs to the application's driver. Drop it for this call, as in "${DATABASE_URL%%\?*}"; keep sslmode as PGSSLMODE and a schema as PGOPTIONS=-csearch_path=NAME.
