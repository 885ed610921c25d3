examples:
  fires:
    - command: mariadb -h localhost -e 'show databases' > rows
      exit: 1
      output: |
        ERROR 2002 (HY000): Can't connect to local server through socket '/run/mysqld/mysqld.sock' (2)
    - command: mysql
      exit: 1
      output: |
        ERROR 2002 (HY000): Can't connect to local MySQL server through socket '/var/run/mysqld/mysqld.sock' (2 "No such file or directory")
  silent:
    - command: mariadb -h 127.0.0.1 -e "select 1"
      exit: 1
      output: |
        ERROR 2002 (HY000): Can't connect to server on '127.0.0.1' (115)
scenario:
  needs: [mariadb, mariadbd]
  setup: |
    mkdir ~/data
    setsid --fork mariadbd --no-defaults --datadir ~/data --socket ~/socket --bind-address 127.0.0.1 --skip-grant-tables --skip-innodb --default-storage-engine MyISAM > ~/log 2>&1
    until mariadb -h 127.0.0.1 -e 'create database shop'; do sleep 0.2; done
  command: mariadb -h localhost -e 'show databases' > rows
  fix: mariadb -h 127.0.0.1 -P 3306 -e 'show databases' > rows
  check: grep shop rows
