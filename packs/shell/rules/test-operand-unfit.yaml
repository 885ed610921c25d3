format: 2
id: test-operand-unfit
tags: [restates-error]
when:
  trigger: a test in brackets is given an empty value, or one that is no whole number
  output:
    - ': integer expression expected'
    - ': unary operator expected'
    - '[: Illegal number:'
do:
  directive: 'The test counted as false and the script went on, so do not trust the branch that it took. Print the value: if it is empty, the command that set it failed or found nothing; if it is a fraction, compare with awk. Quote the variable, but do not hide the cause behind a default of 0.'
