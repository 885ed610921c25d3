name: secrets
version: 1.0.0
description: Policies that keep an agent from reading key files, and from adding keys to the repository
license: MIT
