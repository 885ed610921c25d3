format: 2
id: sqlite-no-such-table
when:
  trigger: sqlite3 finds no such table
  command: sqlite3
  output: 'no such table:'
do:
  directive: 'Check the path first: for a wrong one sqlite3 silently makes an empty database, of 0 bytes. `sqlite3 -readonly FILE .tables` makes none. A copied database also needs its -wal file. Do not create the table to make the error go away.'
