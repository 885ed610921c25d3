examples:
  fires:
    - command: golangci-lint run
      exit: 1
      output: |
        shop.go:2:1: File is not properly formatted (gofmt)
        var Total=1
  silent:
    - command: golangci-lint run --nothing
      exit: 3
      output: |
        Error: unknown flag: --nothing
        The command is terminated due to an error: unknown flag: --nothing
scenario:
  needs: [go, golangci-lint]
  setup: |
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    printf 'package shop\nvar Total=1\n' > shop.go
    printf 'version: "2"\nformatters:\n  enable: [gofmt]\nlinters:\n  default: none\n' > .golangci.yml
  command: golangci-lint run
  fix: golangci-lint fmt && golangci-lint run
  check: |
    grep -x 'var Total = 1' shop.go
