name: git
version: 1.5.0
description: Pushing, pulling, dirty trees, shallow clones, unfinished operations, and guards on commands that destroy work
license: MIT
