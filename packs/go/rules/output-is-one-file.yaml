format: 3
id: output-is-one-file
tags: [restates-error]
when:
  trigger: go build -o is given several packages
  command: go build -o
  output: cannot write multiple packages to non-directory
do:
  directive: '`/...` takes every package below that folder. Name the one with func main, as in `./cmd/NAME`, or end the -o path with a slash.'
