format: 2
id: vendor-outdated
tags: [restates-error]
when:
  trigger: the vendor folder does not match go.mod
  command: go
  output: inconsistent vendoring in
do:
  directive: Run `go mod vendor`, which overwrites edits under vendor, and commit the result. -mod=mod builds here and leaves CI broken.
