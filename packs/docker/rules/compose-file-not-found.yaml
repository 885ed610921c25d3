id: compose-file-not-found
when:
  trigger: Compose finds no file in this folder or above
  command:
    - docker compose
    - docker-compose
  output: no configuration file provided
do:
  directive: "Find it with `git ls-files '*compose*.y*ml'` and pass it with -f, before the subcommand. Do not copy it here or write a new one: its paths and the project's name depend on its folder."
examples:
  fires:
    - command: docker compose up -d
      exit: 1
      output: 'no configuration file provided: not found'
  silent:
    - command: docker compose config nothing
      exit: 1
      output: 'no such service: nothing'
unproven: 'The cure needs judgement: which Compose file was meant.'
