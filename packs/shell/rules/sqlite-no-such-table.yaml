format: 2
id: sqlite-no-such-table
tags: [restates-error]
when:
  trigger: sqlite3 finds no such table
  command: sqlite3
  output: 'no such table:'
do:
  directive: 'Check the path: for a wrong one sqlite3 silently makes an empty database, which `-readonly` prevents. A copied database also needs its -wal file.'
