examples:
  fires:
    - command: GOTOOLCHAIN=local go build
      exit: 1
      output: 'go: go.mod requires go >= 1.99.0 (running go 1.26.3; GOTOOLCHAIN=local)'
    - command: GOTOOLCHAIN=auto go build
      exit: 1
      output: |
        go: downloading go1.99.0 (linux/amd64)
        go: download go1.99.0 for linux/amd64: toolchain not available
  silent:
    - command: go build ./...
      exit: 1
      output: |
        # example.com/shop
        ./shop.go:2:17: cannot use "" (untyped string constant) as int value in variable declaration
