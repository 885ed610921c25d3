examples:
  fires:
    - command: docker build -t shop
      exit: 1
      output: |
        DEPRECATED: The legacy builder is deprecated and will be removed in a future release.
                    Install the buildx component to build images with BuildKit:
                    https://docs.docker.com/go/buildx/
        docker: 'docker build' requires 1 argument
        Usage:  docker build [OPTIONS] PATH | URL | -
        Run 'docker build --help' for more information
  silent:
    - command: docker build -t shop .
      exit: 1
      output: |
        DEPRECATED: The legacy builder is deprecated and will be removed in a future release.
                    Install the buildx component to build images with BuildKit:
                    https://docs.docker.com/go/buildx/
        unable to prepare context: unable to evaluate symlinks in Dockerfile path: lstat /app/Dockerfile: no such file or directory
