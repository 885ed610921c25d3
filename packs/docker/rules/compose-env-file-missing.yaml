format: 2
id: compose-env-file-missing
tags: [restates-error]
when:
  trigger: Compose needs an env file that is not committed
  command: [docker compose, docker-compose]
  output:
    - env file {file} not found
do:
  directive: Copy the project's template, or in a worktree the main checkout's file, and ask the user for real secrets. An empty file starts the services without their settings.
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
