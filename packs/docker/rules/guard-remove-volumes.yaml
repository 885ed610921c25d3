format: 2
id: guard-remove-volumes
when:
  trigger: Docker volumes or containers are about to be deleted
  command: [docker, docker-compose, podman]
  risk: destroys-data
do:
  directive: Volumes hold databases and cannot be recovered, and a prune reaches every project on the machine. Use a plain `down`, or `up --build --force-recreate` to start afresh; both keep the data. To free space, see `docker system df` and use `docker builder prune`.
  guard: ask
  policy: true
