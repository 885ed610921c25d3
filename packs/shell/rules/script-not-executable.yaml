format: 2
id: script-not-executable
tags: [common, obvious-fix]
when:
  trigger: a script lacks its execute bit
  output:
    - 'sh: line {line}: ./{script}: Permission denied'
    - 'sh: {line}: ./{script}: Permission denied'
    - 'sh: ./{script}: Permission denied'
    - ': permission denied: ./{script}'
    - 'make: ./{script}: Permission denied'
do:
  directive: Add the execute bit, and commit the mode if the script is tracked. Running it with sh ignores its first line.
  run: chmod +x ./{script}
  if:
    file: ./{script}
    contains: '#!'
