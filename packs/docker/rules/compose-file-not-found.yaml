format: 2
id: compose-file-not-found
tags: [restates-error]
when:
  trigger: Compose finds no file in this folder or above
  command: [docker compose, docker-compose]
  output: no configuration file provided
do:
  directive: "Find it with `git ls-files '*compose*.y*ml'` and pass it with -f, before the subcommand. Do not copy it here or write a new one: its paths and the project's name depend on its folder."
