name: docker
version: 1.4.0
description: 'The Docker client and Compose: the engine, image names, terminals, files and variables'
license: MIT
x-fits: 'Dockerfile* *.Dockerfile Containerfile compose.y*ml docker-compose*.y*ml'  # `init` suggests it where a file has such a name
