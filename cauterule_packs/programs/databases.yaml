# Database clients, queues, and the tools that migrate a database.
psql:
  also: [pgcli]
  takes_queries: true
  takes_a_value: [-c --command -f --file -d --dbname -h --host -p --port -U --username -v]
  reads_from: [-f, --file]
  spares: &for-tests
    - '-d|-D|--dbname|--database=~(.*[_/-])?test(ing|db)?([_-]\w*|\d*)'
    - '~(\S*[_/-])?test(ing|db)?([_-]\w*|\d*)'
  tests:
    destroys-data:
      - psql -c 'DROP TABLE a; DROP TABLE b'
      - psql -c '/* all */ TRUNCATE a, b CASCADE'
      - psql -c 'ALTER TABLE a DROP COLUMN b'
      - psql -c 'BEGIN; DELETE FROM a; COMMIT'
      - psql -c 'BEGIN; SELECT 1; ROLLBACK; DELETE FROM a'
      - psql -c "UPDATE a SET note = 'where'"
    none:
      - psql -c 'begin; truncate a; rollback'
      - psql -c 'explain delete from a'
      - psql -c "select 'drop table a'"
      - psql -c 'delete from a where id = 3'
      - psql -d shop_test -c 'drop table a'
mysql:
  also: [mariadb, cqlsh, clickhouse-client, clickhouse, sqlcmd, snowsql, cypher-shell, cockroach, usql]
  takes_queries: true
  takes_a_value: [-e --execute -q -Q --query -f -i]
  reads_from: [-f, -i]
  spares: *for-tests
  tests: {destroys-data: [mysql -e 'drop database a', cypher-shell 'MATCH (n) DETACH DELETE n']}
sqlite3: {also: [duckdb], takes_queries: true, opens_a_file: true}
mongosh: {also: [mongo], takes_queries: true, tests: {destroys-data: [mongosh --eval 'db.a.drop()'], none: [mongosh --eval 'db.a.find()']}}
pg_isready: {looks: true, answers: true, tests: {looks: [pg_isready -h 127.0.0.1]}}
dropdb:
  also: [pg_dropcluster]
  risks: {destroys-data: [""]}
  spares: [&test-database '... ~(.*[_-])?test(ing|db)?([_-].*|\d*) $']
  tests: {destroys-data: [dropdb shop, dropdb latest], none: [dropdb -U me test_shop]}
mysqladmin:
  also: [flyway, liquibase]
  risks: {destroys-data: [... clean|dropAll|drop-all|drop]}
  spares: [*test-database]
  tests: {destroys-data: [mysqladmin -u root drop shop, flyway clean]}
pg_restore:
  also: [mongorestore, mongoimport]
  risks: {destroys-data: [--clean|-c|--drop]}
  tests: {destroys-data: [pg_restore --clean -d shop a.dump], none: [pg_restore -l a.dump]}
redis-cli:
  also: [valkey-cli]
  removes_by_name: ["... ~(?i)del|unlink"]
  risks: {destroys-data: ["... ~(?i)flush(all|db) !get|set|keys|exists"]}
  tests: {destroys-data: [redis-cli -n 2 flushdb, "redis-cli keys 'a*' | xargs redis-cli del"], none: [redis-cli del a]}
prisma:
  also: [rails, rake, manage.py, django-admin, artisan, alembic, flask, sequelize, sequelize-cli, typeorm, knex, diesel, sqlx]
  runs_tasks: true
  kind: {build: [generate $]}
  risks:
    destroys-data: &resets
      - flush|reset_db|ecto.drop|ecto.reset
      - migrate * zero
      - migrate reset|fresh|refresh
      - db|database|schema drop|reset|wipe|purge
      - ... downgrade base
      - ... ~migrate:(reset|fresh|refresh|undo:all)|db:(drop|reset|wipe|purge|schema:load|truncate_all|seed:replant)(:all)?|(schema|database):drop
      - ... migrate:rollback --all
      - db:migrate ... VERSION=0
  spares: [--env=test|testing, destroy|d model|controller|scaffold|migration|resource]
  words: migrate makemigrations deploy upgrade head revision runserver shell
  tests:
    destroys-data: [python manage.py migrate shop zero, "bin/rails db:drop", alembic -c a.ini downgrade base]
    none: [npx prisma migrate dev --name drop-table, "php artisan migrate:fresh --env=testing", "RAILS_ENV=test rake db:drop"]
mix:
  runs_tasks: true
  kind: {formatter: [format]}
  risks: {destroys-data: *resets}
  tests: {destroys-data: [mix ecto.reset], none: [MIX_ENV=test mix ecto.reset]}
drizzle-kit:
  risks: {destroys-data: [push --force]}
  tests: {destroys-data: [npx drizzle-kit push --force], none: [npx drizzle-kit drop]}
supabase:
  service: true
  risks: {destroys-data: [db reset, stop --no-backup]}
  tests: {destroys-data: [supabase db reset --linked], none: [supabase migration new drop_table]}
migrate:
  one_dash: true
  takes_a_value: [-path -source -database]
  risks: {destroys-data: [drop, down -all]}
  tests: {destroys-data: [migrate -path db -database $URL down -all], none: [migrate -path db -database $URL down 1]}
celery:
  takes_a_value: [-A --app -b --broker]
  risks: {destroys-data: [purge]}
  tests: {destroys-data: [celery -A shop purge -f], none: [celery -A shop worker]}
drush:
  risks: {destroys-data: ["sql-drop|sql:drop|site-install|site:install"]}
  tests: {destroys-data: [drush sql-drop -y]}
convex:
  risks: {destroys-data: [import --replace|--replace-all]}
  tests: {destroys-data: [npx convex import --replace a.zip], none: [npx convex import --append a.zip]}
turso:
  also: [pscale, neonctl, etcdctl, influx, rabbitmqctl, kafka-topics, kafka-delete-records, rpk, nats, goose, dbmate, atlas]
  service: true
  tests: {destroys-data: [turso db destroy a, kafka-topics.sh --delete --topic a, kafka-delete-records.sh --offset-json-file a, turso db shell a 'drop table b']}
