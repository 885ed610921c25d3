name: node
version: 1.5.0
description: "npm, pnpm, yarn and bun: installs, lock files, workspaces, module systems, Prettier and Biome"
license: MIT
x-fits: 'package.json'  # `init` suggests it where a file has such a name
