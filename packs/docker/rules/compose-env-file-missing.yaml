id: compose-env-file-missing
when:
  trigger: Compose needs an env file that is not committed
  command:
    - docker compose
    - docker-compose
  output:
    - env file {file} not found
do:
  directive: "Start from the project's template, and ask the user for any real secrets. Do not create an empty file or remove env_file: the services would start without their settings."
  run: cp -n {file}.example {file}
examples:
  fires:
    - command: docker compose config > resolved
      exit: 1
      output: 'env file /app/.env not found: stat /app/.env: no such file or directory'
  silent:
    - command: docker compose -f nothing.yaml config
      exit: 1
      output: 'compose file "/app/nothing.yaml" is invalid: open /app/nothing.yaml: no such file or directory'
scenario:
  needs:
    - docker
    - docker-compose
  setup: |
    export DOCKER_HOST="unix://$PWD/docker.sock"
    mkdir -p ~/.docker/cli-plugins
    ln -s "$(type -P docker-compose)" ~/.docker/cli-plugins
    printf 'services:\n  web:\n    image: nginx\n    env_file: .env\n' > compose.yaml
    echo PORT=8080 > .env.example
  command: docker compose config > resolved
  check: |
    grep "PORT.*8080" resolved
