name: python
version: 1.5.0
description: Interpreters, virtual environments, pip, uv, Poetry, imports, encodings, ruff and Black
license: MIT
x-fits: 'pyproject.toml setup.py requirements*.txt uv.lock poetry.lock *.py'  # `init` suggests it where a file has such a name
