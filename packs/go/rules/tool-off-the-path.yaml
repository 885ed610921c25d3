format: 3
id: tool-off-the-path
when:
  trigger: a Go tool is not on the PATH
  command: [golangci-lint, goimports, gofumpt, staticcheck, govulncheck, gosec, mockgen, swag, sqlc, gopls, fieldalignment, dlv]
  output:
    - 'command not found: {name}'
    - '{name}: command not found'
  if:
    output: ['not found: {program}', '{program}: command not found']
do:
  directive: '`go install` puts programs in `$(go env GOPATH)/bin`, which is often off the PATH: look there first. Otherwise use `go tool {name}` if go.mod lists it, or `go run PACKAGE@VERSION`.'
