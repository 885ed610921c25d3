format: 3
id: postgres-no-socket
when:
  trigger: a PostgreSQL client looks for a local socket, and none is there
  output: Is the server running locally and accepting connections on
do:
  directive: With no host the client tries a socket, which a server in a container does not offer. An empty "$DATABASE_URL" has the same effect, as the shell does not read .env. Take the host, port, user and database from .env or the compose file, and pass all four. Ask `pg_isready -h 127.0.0.1` before you start or install another server.
