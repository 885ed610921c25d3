examples:
  fires:
    - command: docker compose config
      exit: 1
      output: 'error while interpolating services.web.ports.[]: required variable PORT is missing a value'
  silent:
    - command: docker compose -f nothing.yaml config
      exit: 1
      output: 'compose file "/app/nothing.yaml" is invalid: open /app/nothing.yaml: no such file or directory'
scenario:
  needs: [docker, docker-compose]
  from: compose-plugin
  setup: |
    printf 'services:\n  web:\n    image: nginx\n    ports: ["${PORT:?}:80"]\n' > compose.yaml
    echo PORT=8080 > .env.example
  command: docker compose config > resolved
  fix: cp .env.example .env && docker compose config > resolved
  check: |
    grep 8080 resolved
