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
  directive: The flags are fine, and the Compose plugin is missing. Use the standalone docker-compose, or install the plugin package.
  instead: docker-compose {args}
  if:
    program: docker-compose
    not: {command: [docker --context, docker -c, docker -H, docker --host]}
