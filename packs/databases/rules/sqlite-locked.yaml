format: 3
id: sqlite-locked
tags: [restates-error]
when:
  trigger: another connection holds the SQLite database
  output: ['Error: database is locked', 'Error: stepping, database is locked', 'Error: in prepare, database is locked']
do:
  directive: Wait with `sqlite3 -cmd '.timeout 10000'`; `fuser FILE` names the holder. Never delete the -wal or -journal file, which holds data.
