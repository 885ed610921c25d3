id: socket-permission
tags: [restates-error]
when:
  trigger: this user may not use the engine's socket
  command: [docker, docker-compose]
  output: permission denied while trying to connect to the Docker
do:
  directive: "Ask the user for access; if they have just added you to the docker group, it takes a new login. Do not change the socket's permissions: whoever can write to it is root on the host."
unproven: Only the user can grant access.
