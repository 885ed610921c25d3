format: 2
id: build-tag-needed
tags: [common]
when:
  trigger: every file of a Go package is behind a build tag
  command: go
  output: build constraints exclude all Go files in
do:
  directive: Read the `//go:build` line at the top of a file there, and pass that tag before the package, as in `go test -tags=integration`; a line that names a system needs GOOS, and `import "C"` needs CGO_ENABLED=1. `./...` skips such packages without a word. Do not remove the line.
