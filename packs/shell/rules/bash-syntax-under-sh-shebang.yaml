format: 2
id: bash-syntax-under-sh-shebang
when:
  trigger: a script that is run by its path uses bash syntax, and sh reads it
  output:
    - './{script}: {line}: source: not found'
    - '.sh: {line}: source: not found'
    - './{script}: {line}: [[: not found'
    - './{script}: {line}: Bad substitution'
    - './{script}: {line}: set: Illegal option -o pipefail'
do:
  directive: 'No program is missing: on Debian and Alpine sh is a smaller shell than bash. Make the first line `#!/bin/bash`, or run the script with bash; where there is no bash, write `.` for source and `[` for `[[`. After a "not found" the script went on without that line, so check what it did.'
