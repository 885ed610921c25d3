name: shell
version: 1.5.0
description: Missing programs, permissions, quoting, zsh, macOS, time-outs, archives, make, apt, the agent's file tools, and guards on deleting
license: MIT
