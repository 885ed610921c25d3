format: 2
id: build-tag-needed
tags: [common, restates-error]
when:
  trigger: every file of a Go package is behind a build tag
  command: go
  output: build constraints exclude all Go files in
do:
  directive: Pass the tag of the `//go:build` line in a file there, as in `go test -tags=integration`. `./...` skips such packages without a word.
