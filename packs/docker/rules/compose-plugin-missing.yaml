format: 2
id: compose-plugin-missing
when:
  trigger: this docker has no compose subcommand
  command: docker compose
  output:
    - 'unknown command: docker compose'
    - "unknown shorthand flag: 'd' in -d"
    - 'Usage: docker [OPTIONS] COMMAND'
do:
  directive: The Compose plugin is not installed, and the flags are fine. Use the standalone docker-compose if it is there, or else install the plugin package. Do not turn the file into `docker run` lines, which lose its networks and volumes.
  instead: docker-compose {args}
  if:
    program: docker-compose
    not: {command: [docker --context, docker -c, docker -H, docker --host]}
