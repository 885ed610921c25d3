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
  directive: The test counted as false and the script went on. An empty value means that the command which set it failed; compare a fraction with awk.
