examples:
  fires:
    - command: docker compose config > resolved
      exit: 1
      output: |
        docker: unknown command: docker compose
        Run 'docker --help' for more information
    - command: docker compose up -d
      exit: 125
      output: |
        unknown shorthand flag: 'd' in -d
        Usage:  docker [OPTIONS] COMMAND [ARG...]
        Run 'docker --help' for more information
    - command: docker compose up --build
      exit: 125
      output: |
        unknown flag: --build
        Usage:  docker [OPTIONS] COMMAND [ARG...]
  silent:
    - command: docker compose up --bild
      exit: 1
      output: 'unknown flag: --bild'
    - command: docker compose config
      exit: 1
      output: 'no configuration file provided: not found'
scenario:
  - name: the standalone program is there
    needs: [docker, docker-compose]
    setup: |
      export DOCKER_HOST="unix://$PWD/docker.sock"
      printf 'services:\n  web:\n    image: nginx\n' > compose.yaml
      # A plugin that the machine has must not be found: an empty file of that name comes first.
      mkdir -p ~/.docker/cli-plugins
      touch ~/.docker/cli-plugins/docker-compose
    command: docker compose config > resolved
    check: |
      grep "image: nginx" resolved
  - name: it is not
    needs: [docker, docker-compose]
    setup: |
      export DOCKER_HOST="unix://$PWD/docker.sock"
      mkdir -p ~/.docker/cli-plugins
      touch ~/.docker/cli-plugins/docker-compose
      mkdir ~/few
      ln -s $(type -P docker) ~/few
      export PATH=~/few
    command: docker compose config
    expect: no-fix
  - name: the line names an engine
    needs: [docker, docker-compose]
    setup: |
      export DOCKER_HOST="unix://$PWD/docker.sock"
      mkdir -p ~/.docker/cli-plugins
      touch ~/.docker/cli-plugins/docker-compose
    command: docker --context default compose config
    expect: no-fix
