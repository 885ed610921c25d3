format: 2
id: compose-env-file-missing
when:
  trigger: Compose needs an env file that is not committed
  command: [docker compose, docker-compose]
  output:
    - env file {file} not found
do:
  directive: "Start from the project's template, or in a worktree from the main checkout's file, and ask the user for any real secrets. Do not create an empty file or remove env_file: the services would start without their settings."
  run: cp -n .env.example .env
  if:
    all:
      - {file: ./.env.example}
      - {file: ['./compose.y*ml', './docker-compose.y*ml'], contains: ['env_file: .env', '- .env']}
    output: /.env not found
    not:
      - {file: ./.env}
      - {git: worktrees}
      - {command: [docker -f, docker --file, docker --project-directory, docker-compose -f, docker-compose --file]}
