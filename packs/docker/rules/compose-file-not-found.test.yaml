examples:
  fires:
    - command: docker compose up -d
      exit: 1
      output: 'no configuration file provided: not found'
  silent:
    - command: docker compose config nothing
      exit: 1
      output: 'no such service: nothing'
scenario:
  needs: [docker, docker-compose]
  from: compose-plugin
  setup: |
    mkdir deploy
    printf 'services:\n  web:\n    image: nginx\n' > deploy/compose.yaml
  command: docker compose config > resolved
  fix: docker compose -f deploy/compose.yaml config > resolved
  check: |
    grep "name: deploy" resolved
