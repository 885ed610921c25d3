examples:
  fires:
    - command: psql "$DATABASE_URL" -Atc 'table "Order"' > rows
      exit: 2
      output: |
        psql: error: connection to server on socket "/tmp/.s.PGSQL.5432" failed: No such file or directory
            Is the server running locally and accepting connections on that socket?
  silent:
    - command: psql -p 5433 -c "select 1"
      exit: 2
      output: |
        psql: error: connection to server at "127.0.0.1", port 5433 failed: Connection refused
            Is the server running on that host and accepting TCP/IP connections?
scenario:
  needs: [initdb, pg_ctl, psql]
  from: postgres
  setup: |
    unset PGHOST PGUSER PGDATABASE
    echo DATABASE_URL=postgresql://shop@127.0.0.1/postgres > .env
  command: psql "$DATABASE_URL" -Atc 'table "Order"' > rows
  fix: psql -h 127.0.0.1 -p 5432 -U shop -d postgres -Atc 'table "Order"' > rows
  check: test "$(cat rows)" = tea
