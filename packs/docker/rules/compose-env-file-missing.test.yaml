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
  - name: a template exists
    needs: [docker, docker-compose]
    from: compose-plugin
    setup: |
      printf 'services:\n  web:\n    image: nginx\n    env_file: .env\n' > compose.yaml
      echo PORT=8080 > .env.example
    command: docker compose config > resolved
    check: |
      grep "PORT.*8080" resolved
  - name: no template
    needs: [docker, docker-compose]
    from: compose-plugin
    setup: |
      printf 'services:\n  web:\n    image: nginx\n    env_file: .env\n' > compose.yaml
    command: docker compose config
    expect: no-fix
  - name: production's settings
    needs: [docker, docker-compose]
    from: compose-plugin
    setup: |
      printf 'services:\n  web:\n    image: nginx\n    env_file: .env.production\n' > compose.yaml
      touch .env.production.example
    command: docker compose config
    expect: no-fix
  - name: a worktree, whose main checkout has the real settings
    needs: [docker, docker-compose, git]
    from: compose-plugin
    setup: |
      git init -q main
      cd main
      printf 'services:\n  web:\n    image: nginx\n    env_file: .env\n' > compose.yaml
      echo PORT=8080 > .env.example
      git add . && git commit -qm Start
      echo PORT=9090 > .env
      git worktree add -q ../topic
      cd ../topic
    command: docker compose config
    expect: no-fix
