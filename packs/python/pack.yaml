name: python
version: 1.0.0
description: Interpreters, virtual environments, pip, uv, imports, encodings and builds
license: MIT
