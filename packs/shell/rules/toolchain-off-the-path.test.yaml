examples:
  fires:
    - command: cargo --version > version
      exit: 127
      output: |
        bash: line 1: cargo: command not found
    - command: go test ./...
      exit: 127
      output: |
        zsh:1: command not found: go
  silent:
    - command: npm test
      exit: 127
      output: |
        sh: line 1: jest: command not found
scenario:
  setup: |
    mkdir -p ~/.cargo/bin ~/bare
    printf '#!/bin/sh\necho cargo 1.80.0\n' > ~/.cargo/bin/cargo && chmod +x ~/.cargo/bin/cargo
    ln -s "$(command -v grep)" ~/bare && PATH=~/bare
  command: cargo --version > version
  fix: ~/.cargo/bin/cargo --version > version
  check: |
    grep 1.80 version
