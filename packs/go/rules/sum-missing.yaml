format: 2
id: sum-missing
tags: [restates-error]
when:
  trigger: go.sum lacks a module that go.mod requires
  command: go
  output: missing go.sum entry for
do:
  directive: Run `go mod tidy` in this module, and commit go.sum with go.mod. Do not use `go get -u`, which moves versions, or edit go.sum by hand.
