alembic-several-heads:
  instead: alembic upgrade heads
psql-script-went-on:
  run: psql -c 'create table prices (amount int)'
