examples:
  fires:
    - command: psql -U postgres -Atc 'table "Order"' > rows
      exit: 2
      output: |
        psql: error: connection to server at "127.0.0.1", port 5432 failed: FATAL:  role "postgres" does not exist
  silent:
    - command: psql -p 5433 -c "select 1"
      exit: 2
      output: |
        psql: error: connection to server at "127.0.0.1", port 5433 failed: Connection refused
            Is the server running on that host and accepting TCP/IP connections?
scenario:
  needs: [initdb, pg_ctl, psql]
  from: postgres
  setup: unset PGUSER PGDATABASE
  command: psql -U postgres -Atc 'table "Order"' > rows
  fix: psql -U shop -d postgres -Atc 'table "Order"' > rows
  check: test "$(cat rows)" = tea
