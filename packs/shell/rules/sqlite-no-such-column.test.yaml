examples:
  fires:
    - command: sqlite3 shop.db 'select item from orders' > rows
      exit: 1
      output: |
        Error: in prepare, no such column: item
          select item from orders
                 ^--- error here
  silent:
    - command: sqlite3 shop.db 'select * from users'
      exit: 1
      output: 'Error: in prepare, no such table: users'
scenario:
  needs: [sqlite3]
  setup: |
    sqlite3 shop.db "create table orders (item_name); insert into orders values ('tea')"
  command: sqlite3 shop.db 'select item from orders' > rows
  fix: sqlite3 shop.db '.schema orders' && sqlite3 shop.db 'select item_name from orders' > rows
  check: |
    test "$(cat rows)" = "tea"
