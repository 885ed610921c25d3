format: 3
id: postgres-no-socket
tags: [restates-error]
when:
  trigger: a PostgreSQL client looks for a local socket, and none is there
  output: Is the server running locally and accepting connections on
do:
  directive: With no host, or an empty "$DATABASE_URL", the client tries a socket, which a container does not offer. Pass the host, port, user and database from .env or the compose file.
