format: 3
id: linter-built-with-older-go
when:
  trigger: golangci-lint was built with an older Go than the module asks for
  output: used to build golangci-lint is lower than the targeted Go version
do:
  directive: 'Nothing was linted. Build it with this Go: `go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@VERSION run` (without /v2 for version 1). Do not lower the go line.'
unproven: The fix downloads and builds the linter, and a scenario has no network.
