examples:
  fires:
    - command: psql "$DATABASE_URL" -Atc 'table "Order"' > rows
      exit: 2
      output: |
        psql: error: invalid URI query parameter: "schema"
  silent:
    - command: psql -p 5433 -c "select 1"
      exit: 2
      output: |
        psql: error: connection to server at "127.0.0.1", port 5433 failed: Connection refused
            Is the server running on that host and accepting TCP/IP connections?
scenario:
  needs: [initdb, pg_ctl, psql]
  from: postgres
  setup: export DATABASE_URL='postgresql://shop@127.0.0.1/postgres?schema=public'
  command: psql "$DATABASE_URL" -Atc 'table "Order"' > rows
  fix: psql "${DATABASE_URL%%\?*}" -Atc 'table "Order"' > rows
  check: test "$(cat rows)" = tea
