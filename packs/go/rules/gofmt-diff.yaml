format: 2
id: gofmt-diff
tags: [obvious-fix]
when:
  trigger: gofmt shows files that are not formatted
  command: [gofmt -l -d, gofmt -d]
  output: '--- {file}.go.orig'
do:
  directive: If these are files that you changed, `gofmt -w FILE` applies the diff. Leave the others as they are, and all of them if you were only asked to look.
  instead: gofmt -w {args}
  if:
    args: {regex: '^[\w./-]+\.go$'}  # a folder or a list may hold the files of others
    line: alone
