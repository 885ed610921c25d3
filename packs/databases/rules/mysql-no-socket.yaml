# Reported in https://github.com/MariaDB/mariadb-docker/issues/157
format: 3
id: mysql-no-socket
tags: [restates-error]
when:
  trigger: a MySQL or MariaDB client looks for a local socket, and none is there
  output: ["Can't connect to local server through socket", "Can't connect to local MySQL server through socket"]
do:
  directive: To this client `localhost` means a socket file, which a container does not offer. Use 127.0.0.1, with the port from .env or the compose file (-P).
