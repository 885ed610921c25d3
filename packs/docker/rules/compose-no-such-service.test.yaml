examples:
  fires:
    - command: docker compose config app-web-1
      exit: 1
      output: 'no such service: app-web-1'
  silent:
    - command: docker compose -f nothing.yaml config
      exit: 1
      output: 'compose file "/app/nothing.yaml" is invalid: open /app/nothing.yaml: no such file or directory'
scenario:
  needs: [docker, docker-compose]
  from: compose-plugin
  setup: |
    printf 'services:\n  web:\n    image: nginx\n' > compose.yaml
  command: docker compose config app-web-1 > resolved
  fix: docker compose config "$(docker compose config --services)" > resolved
  check: |
    grep nginx resolved
