id: number-read-as-octal
when:
  trigger: the shell reads a number with a leading zero as octal
  output: value too great for base (error token is "0
do:
  directive: 'Force base ten with `$((10#$n))`, or ask for no padding (`date +%-d`). Do not treat 08 and 09 as special cases: 010 gives no error, and is eight.'
examples:
  fires:
    - command: month=08; echo $((month + 1))
      exit: 1
      output: 'bash: line 1: 08: value too great for base (error token is "08")'
  silent:
    - command: echo $((1 / 0))
      exit: 1
      output: 'bash: line 1: 1 / 0: division by 0 (error token is "0")'
unproven: 'The cure needs judgement: where the number comes from.'
