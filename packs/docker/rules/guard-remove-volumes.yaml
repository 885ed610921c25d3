id: guard-remove-volumes
when:
  trigger: Docker volumes are about to be deleted
  command:
    - docker compose down -v
    - docker compose down --volumes
    - docker-compose down -v
    - docker volume prune
    - docker system prune
do:
  directive: Volumes hold databases and cannot be recovered, and a prune reaches every project on the machine. Use a plain `down`, or remove by name what you created.
  guard: warn
  policy: true
examples:
  fires:
    - command: docker compose down -v
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
    - command: docker system prune -f
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
  silent:
    - command: docker compose down
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
    - command: docker run -v data:/data alpine
      exit: 1
      output: 'failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory'
unproven: A guard acts before the command runs, so there is no failure to repair.
