format: 3
id: rg-unknown-type
tags: [restates-error]
when:
  trigger: ripgrep is given an extension where it wants one of its own types
  command: rg
  output: 'unrecognized file type: {type}'
do:
  directive: Nothing was searched. Write `-g '*.{type}'`; ripgrep's own types have other names, and `-t ts` and `-t js` cover tsx and jsx.
