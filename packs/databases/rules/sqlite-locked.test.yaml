examples:
  fires:
    - command: sqlite3 shop.db "insert into orders values ('milk')"
      exit: 5
      output: |
        Error: stepping, database is locked (5)
    - command: sqlite3 shop.db 'select * from orders'
      exit: 5
      output: |
        Error: in prepare, database is locked (5)
    - command: python3 main.py
      exit: 1
      output: |
        sqlite3.OperationalError: database is locked
  silent:
    - command: sqlite3 shop.db 'select * from users'
      exit: 1
      output: |
        Error: in prepare, no such table: users
scenario:
  needs: [sqlite3]
  setup: |
    sqlite3 shop.db "pragma journal_mode = wal; create table orders (item)"
    mkfifo ~/input
    setsid --fork sh -c 'echo $$ > ~/pid; exec sqlite3 shop.db 0<> ~/input' > /dev/null 2>&1
    printf "insert into orders values ('tea'); begin immediate;\n.once held\nselect 1;\n" > ~/input
    until test -e held; do sleep 0.1; done
  command: sqlite3 shop.db "insert into orders values ('milk')"
  fix: kill "$(cat ~/pid)" && sqlite3 -cmd '.timeout 60000' shop.db "insert into orders values ('milk')"
  check: test "$(sqlite3 shop.db 'select group_concat(item) from orders')" = tea,milk
