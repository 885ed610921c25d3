name: docker
version: 1.2.0
description: 'The Docker client and Compose: the engine, image names, terminals, files and variables'
license: MIT
