examples:
  fires:
    - command: sqlite3 shop.db 'select * from orders'
      exit: 1
      output: 'Error: in prepare, no such table: orders'
  silent:
    - command: sqlite3 shop.db 'select total'
      exit: 1
      output: |
        Error: in prepare, no such column: total
          select total
                 ^--- error here
scenario:
  needs: [sqlite3]
  setup: |
    mkdir data && cd data
    sqlite3 shop.db "create table orders (item_name); insert into orders values ('tea')"
    cd ..
  command: sqlite3 shop.db 'select * from orders' > rows
  fix: sqlite3 -readonly data/shop.db 'select * from orders' > rows
  check: |
    test "$(cat rows)" = "tea"
