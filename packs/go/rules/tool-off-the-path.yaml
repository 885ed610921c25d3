format: 3
id: tool-off-the-path
tags: [restates-error]
when:
  trigger: a Go tool is not on the PATH
  command: [golangci-lint, goimports, gofumpt, staticcheck, govulncheck, gosec, mockgen, swag, sqlc, gopls, fieldalignment, dlv]
  output:
    - 'command not found: {name}'
    - '{name}: command not found'
  if:
    output: ['not found: {program}', '{program}: command not found']
do:
  directive: If the project pins it (mise.toml, .tool-versions, `tool` in go.mod), use `mise exec -- {name}` or `go tool {name}`. Otherwise look in `$(go env GOPATH)/bin`, which is often off the PATH.
