name: rust
version: 1.4.0
description: Cargo workspaces, lock files, test arguments and rustfmt
license: MIT
x-fits: 'Cargo.toml'  # `init` suggests it where a file has such a name
