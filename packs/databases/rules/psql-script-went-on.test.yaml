examples:
  fires:
    - command: psql -f seed.sql
      exit: 0
      output: |
        psql:seed.sql:1: ERROR:  relation "prices" does not exist
        LINE 1: insert into prices values (3);
        INSERT 0 1
  silent:
    - command: psql -v ON_ERROR_STOP=1 -f a.sql
      exit: 3
      output: |
        psql:a.sql:1: ERROR:  syntax error at or near "selec"
    - command: psql -v ON_ERROR_STOP=1 -f a.sql 2>&1 | tail
      exit: 0
      output: |
        psql:a.sql:1: ERROR:  syntax error at or near "selec"
scenario:
  needs: [initdb, pg_ctl, psql]
  from: postgres
  setup: |
    echo "insert into prices values (3); insert into \"Order\" values ('milk');" > seed.sql
  command: psql -f seed.sql
  fix: psql -v ON_ERROR_STOP=1 --single-transaction -c 'create table prices (amount int)' -c 'insert into prices values (3)'
  check: |
    test "$(psql -Atc 'table prices')" = 3
    test "$(psql -Atc 'select count(*) from "Order"')" = 2
