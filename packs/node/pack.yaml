name: node
version: 1.0.0
description: npm installs and lock files, local programs, module systems and memory
license: MIT
