format: 2
id: fraction-in-arithmetic
tags: [restates-error]
when:
  trigger: shell arithmetic is given a fraction
  output: invalid arithmetic operator (error token is ".
do:
  directive: The shell has whole numbers only. Compute with `awk -v x="$x" 'BEGIN {{ print x * 2 }}'`, which is there where bc often is not. Do not cut off the decimals; `/` also drops them, with no error.
