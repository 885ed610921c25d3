examples:
  fires:
    - command: goimports -l . > out
      exit: 127
      output: |
        bash: line 1: goimports: command not found
    - command: staticcheck ./...
      exit: 127
      output: |
        zsh:1: command not found: staticcheck
  silent:
    - command: goimports -l . | xsel
      exit: 127
      output: |
        bash: line 1: xsel: command not found
scenario:
  needs: [go]
  setup: |
    mkdir -p ~/go/bin
    printf '#!/bin/sh\necho shop.go\n' > ~/go/bin/goimports && chmod +x ~/go/bin/goimports
  command: goimports -l . > out
  fix: '"$(go env GOPATH)/bin/goimports" -l . > out'
  check: |
    grep shop.go out
