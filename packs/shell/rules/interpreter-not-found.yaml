format: 2
id: interpreter-not-found
when:
  trigger: a script exists, and the interpreter on its first line does not
  output:
    - 'cannot execute: required file not found'
    - bad interpreter
    - '\r’: No such file or directory'
    - "\\r': No such file or directory"
do:
  directive: 'See `head -1 FILE | od -c`. A \r at the end means Windows line endings: strip them from the whole file. Otherwise run the file with an interpreter that exists; if it lies in a virtual environment that was moved, recreate that. For a binary, its loader is missing. Changing permissions does not help.'
