name: python
version: 1.2.0
description: Interpreters, virtual environments, pip, uv, Poetry, imports, encodings, ruff and Black
license: MIT
