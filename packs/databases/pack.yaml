name: databases
version: 1.2.0
description: PostgreSQL, MySQL and MariaDB, SQLite, Redis, and the migrations of Alembic and Django
license: MIT
x-fits: '*.sql *.psql *.sqlite *.sqlite3 alembic.ini manage.py schema.prisma database.yml drizzle.config.* knexfile.* flyway.conf flyway.toml liquibase.properties *ModelSnapshot.cs postgresql.conf my.cnf redis.conf'  # `init` suggests it where a file has such a name
