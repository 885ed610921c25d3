name: go
version: 1.4.0
description: The go command, modules, build tags, gofmt and golangci-lint
license: MIT
x-fits: 'go.mod go.work'  # `init` suggests it where a file has such a name
