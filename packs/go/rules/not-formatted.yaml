format: 2
id: not-formatted
tags: [common, restates-error]
when:
  trigger: golangci-lint finds files that are not formatted
  output: File is not properly formatted
do:
  directive: Run `golangci-lint fmt` (before version 2, `run --fix`) or the project's format task. Plain gofmt is not enough where the config names gofumpt, goimports or gci.
