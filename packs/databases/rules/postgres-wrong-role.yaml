format: 3
id: postgres-wrong-role
when:
  trigger: PostgreSQL knows no such role
  output: 'FATAL: role "{role}" does not exist'
do:
  directive: The role defaults to your login name and the database to the role's name, so pass both -U and -d. Take them from .env or the compose file; a container with POSTGRES_USER set has no `postgres` role, and keeps the one that its volume was first made with. Do not create a role or remove the volume to get in.
