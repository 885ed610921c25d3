id: invalid-reference
when:
  trigger: docker takes some word for an image name, and it is not one
  command: docker
  output: invalid reference format
do:
  directive: Print the line with its variables expanded. An empty variable, or an unquoted "$PWD" with a space in it, puts another word where the image goes; a real name must be in lower case. Do not retag images before you have checked that.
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
unproven: Proving the cure needs a Docker engine, and a scenario has none.
