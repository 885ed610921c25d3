examples:
  fires:
    - command: golangci-lint run
      exit: 3
      output: 'Error: parallel golangci-lint is running'
  silent:
    - command: golangci-lint run
      exit: 1
      output: 'cart.go:2:13: undefined: price (typecheck)'
