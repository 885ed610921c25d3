examples:
  fires:
    - command: golangci-lint run
      exit: 3
      output: |
        Error: can't load config: unsupported version of the configuration: "" See https://golangci-lint.run/docs/product/migration-guide for migration instructions
        The command is terminated due to an error: can't load config: unsupported version of the configuration: "" See https://golangci-lint.run/docs/product/migration-guide for migration instructions
  silent:
    - command: golangci-lint run
      exit: 3
      output: |
        Error: can't load config: can't read viper config: While parsing config: yaml: line 1: did not find expected node content
        The command is terminated due to an error: can't load config: can't read viper config: While parsing config: yaml: line 1: did not find expected node content
scenario:
  needs: [go, golangci-lint]
  setup: |
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    printf 'package shop\nvar Total = 1\n' > shop.go
    printf 'linters:\n  disable-all: true\n  enable: [misspell]\n' > .golangci.yml
    cp .golangci.yml before
  command: golangci-lint run > out
  fix: cp .golangci.yml ~/lint.yml && golangci-lint migrate -c ~/lint.yml && golangci-lint run -c ~/lint.yml > out
  check: |
    grep "0 issues" out
    cmp before .golangci.yml
