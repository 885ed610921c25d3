format: 2
id: interpreter-too-old
tags: [restates-error]
when:
  trigger: code written for a newer Python runs on an older one
  output:
    - "unsupported operand type(s) for |: 'type' and"
    - No module named 'tomllib'
    - cannot import name '{name}' from 'typing'
    - unexpected keyword argument 'capture_output'
    - future feature annotations is not defined
do:
  directive: Compare `python --version` with what the project requires, and use its environment or a versioned name such as python3.12. Rewrite only your own scratch code for the older version, not the project's.
