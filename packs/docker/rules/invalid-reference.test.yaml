examples:
  fires:
    - command: docker run shop:$TAG
      exit: 125
      output: |
        docker: invalid reference format
        Run 'docker run --help' for more information
    - command: docker pull Shop
      exit: 1
      output: 'invalid reference format: repository name (library/Shop) must be lowercase'
  silent:
    - command: docker pull shop
      exit: 1
      output: |
        Using default tag: latest
        failed to connect to the docker API at unix:///app/docker.sock; check if the path is correct and if the daemon is running: dial unix /app/docker.sock: connect: no such file or directory
