format: 2
id: file-without-its-package
tags: [restates-error]
when:
  trigger: go is given one file of a package, and misses the names in the others
  command: go
  output: 'undefined: '
  if:
    output: '# command-line-arguments'
    not: {args: '* /tmp/*'}  # a scratch file has no neighbours
do:
  directive: 'A .go file on the command line is compiled without its neighbours. If one of them defines the name, give the folder: `go run ./cmd/NAME`, or `go test ./FOLDER -run TestName`.'
