examples:
  fires:
    - command: golangci-lint run --disable-all --enable=misspell > out
      exit: 3
      output: |
        Error: unknown flag: --disable-all
    - command: golangci-lint run --out-format=line-number
      exit: 3
      output: |
        Error: unknown flag: --out-format
    - command: golangci-lint run --skip-dirs gen
      exit: 3
      output: |
        Error: unknown flag: --skip-dirs
  silent:
    - command: golangci-lint run --fast-only --quick
      exit: 3
      output: |
        Error: unknown flag: --quick
scenario:
  needs: [go, golangci-lint]
  setup: |
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    printf 'package shop\nvar Total = 1\n' > shop.go
    printf 'version: "2"\nlinters: {enable: [gochecknoglobals]}\n' > .golangci.yml
  command: golangci-lint run --disable-all --enable=misspell > out
  fix: golangci-lint run --enable-only=misspell > out
  check: |
    grep "0 issues" out
