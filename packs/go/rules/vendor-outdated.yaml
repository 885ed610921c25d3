format: 2
id: vendor-outdated
tags: [restates-error]
when:
  trigger: the vendor folder does not match go.mod
  command: go
  output: inconsistent vendoring in
do:
  directive: 'Run `go mod vendor` (`go work vendor` beside a go.work) and commit the result; it overwrites edits under vendor, so look at `git status vendor` first. Do not settle for -mod=mod, which the message offers: it builds here and leaves CI broken.'
