examples:
  fires:
    - command: golangci-lint run
      exit: 3
      output: |
        Error: can't load config: the Go language version (go1.23) used to build golangci-lint is lower than the targeted Go version (1.24.1)
  silent:
    - command: golangci-lint run
      exit: 3
      output: |
        Error: can't load config: can't read viper config
