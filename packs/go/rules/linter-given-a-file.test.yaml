examples:
  fires:
    - command: golangci-lint run --default=none --enable=misspell cart.go
      exit: 1
      output: |
        cart.go:2:13: undefined: price (typecheck)
  silent:
    - command: golangci-lint run ./...
      exit: 1
      output: |
        cart.go:2:13: undefined: price (typecheck)
