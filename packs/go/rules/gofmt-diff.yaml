format: 2
id: gofmt-diff
tags: [restates-error]
when:
  trigger: gofmt shows files that are not formatted
  command: [gofmt -l -d, gofmt -d]
  output: .go.orig
do:
  directive: Let gofmt write the files, with the same arguments. Do not apply the diff by hand.
  instead: gofmt -w {args}
  if:
    - {args: '*.go'}
    - {not: {file: [./vendor, ./testdata, './*/testdata', './*/*/testdata']}}
