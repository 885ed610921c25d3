examples:
  fires:
    - command: go test ./...
      exit: 1
      output: |
        # internal/goarch
        compile: version "go1.24.1" does not match go tool version "go1.25.0"
  silent:
    - command: go test ./...
      exit: 1
      output: |
        go: go.mod requires go >= 1.25 (running go 1.24.1; GOTOOLCHAIN=local)
