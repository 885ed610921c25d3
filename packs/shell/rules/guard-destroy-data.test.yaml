examples:
  fires:
    - command: psql -c 'DROP TABLE orders'
      exit: 0
    - command: mkfs.ext4 /dev/sdb1
      exit: 0
    - command: redis-cli FLUSHALL
      exit: 0
  silent:
    - command: psql -c 'SELECT count(*) FROM orders'
      exit: 0
    - command: echo 'DROP TABLE orders' > down.sql
      exit: 0
