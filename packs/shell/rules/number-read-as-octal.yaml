format: 2
id: number-read-as-octal
tags: [restates-error]
when:
  trigger: the shell reads a number with a leading zero as octal
  output: value too great for base (error token is "0
do:
  directive: 'Force base ten with `$((10#$n))`, or ask for no padding (`date +%-d`). Do not treat 08 and 09 as special cases: 010 gives no error, and is eight.'
