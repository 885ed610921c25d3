format: 2
id: interpreter-not-found
tags: [restates-error]
when:
  trigger: a script exists, and the interpreter on its first line does not
  output:
    - 'cannot execute: required file not found'
    - bad interpreter
    - '\r’: No such file or directory'
    - "\\r': No such file or directory"
do:
  directive: 'The file is there, and its interpreter is not: see `head -1 FILE | od -c`. A \r at the end means Windows line endings; a path into a moved virtual environment means recreating that.'
