examples:
  fires:
    - command: docker-compose config --services > services
      exit: 127
      output: 'bash: line 1: docker-compose: command not found'
    - command: docker-compose up -d
      exit: 127
      output: 'sh: 1: docker-compose: not found'
    - command: docker-compose up -d
      exit: 127
      output: 'zsh:1: command not found: docker-compose'
  silent:
    - command: docker compose config nothing
      exit: 1
      output: 'no such service: nothing'
scenario:
  needs: [docker, docker-compose]
  from: compose-plugin
  setup: |
    printf 'services:\n  web:\n    image: nginx\n' > compose.yaml
    mkdir "$HOME/few"
    ln -s $(type -P docker grep) "$HOME/few"
    export PATH="$HOME/few"
  command: docker-compose config --services > services
  fix: docker compose config --services > services
  check: |
    grep -x web services
