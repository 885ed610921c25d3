format: 3
id: sqlite-locked
when:
  trigger: another connection holds the SQLite database
  output: ['Error: database is locked', 'Error: stepping, database is locked', 'Error: in prepare, database is locked']
do:
  directive: Wait for the lock, with `sqlite3 -cmd '.timeout 10000'` or the driver's busy timeout. If it stays, find the holder with `fuser FILE`, often a server or a test run that you started, and end it only if it is yours. Never delete the -wal or -journal file, which holds data.
