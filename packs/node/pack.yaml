name: node
version: 1.2.0
description: "npm, pnpm, yarn and bun: installs, lock files, workspaces, module systems, Prettier and Biome"
license: MIT
