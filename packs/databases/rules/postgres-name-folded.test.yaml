examples:
  fires:
    - command: psql -Atc "select "itemName" from "Sale"" > rows
      exit: 1
      output: |
        ERROR:  relation "sale" does not exist
        LINE 1: select itemName from Sale
    - command: psql -c 'select itemName from "Order"'
      exit: 1
      output: |
        ERROR:  column "itemname" does not exist
        HINT:  Perhaps you meant to reference the column "Order.itemName".
  silent:
    - command: psql -c "selec 1"
      exit: 1
      output: |
        ERROR:  syntax error at or near "selec"
scenario:
  needs: [initdb, pg_ctl, psql]
  from: postgres
  setup: psql -c 'create view "Sale" as table "Order"'
  command: psql -Atc "select "itemName" from "Sale"" > rows
  fix: |
    psql -At > rows <<'SQL'
    select "itemName" from "Sale"
    SQL
  check: test "$(cat rows)" = tea
