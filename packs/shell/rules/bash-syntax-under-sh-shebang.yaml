format: 2
id: bash-syntax-under-sh-shebang
tags: [restates-error]
when:
  trigger: a script that is run by its path uses bash syntax, and sh reads it
  output:
    - './{script}: {line}: source: not found'
    - '.sh: {line}: source: not found'
    - './{script}: {line}: [[: not found'
    - './{script}: {line}: Bad substitution'
    - './{script}: {line}: set: Illegal option -o pipefail'
do:
  directive: 'No program is missing: this sh is not bash. Run the script with bash, or make its first line `#!/bin/bash`. It went on without that line, so check what it did.'
