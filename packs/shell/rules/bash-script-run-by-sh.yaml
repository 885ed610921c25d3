format: 2
id: bash-script-run-by-sh
tags: [obvious-fix]
when:
  trigger: a bash script is run by sh
  command:
    - sh
    - dash
  output:
    - 'Syntax error: "(" unexpected'
    - Bad substitution
    - '[[: not found'
    - Illegal option -o pipefail
    - 'Syntax error: redirection unexpected'
    - '.sh: {line}: source: not found'
do:
  directive: Run it with bash. On Debian and Alpine sh is a smaller shell, and naming it overrides the first line of the script. Do not rewrite the script or relink /bin/sh.
  instead: bash {args}
  if:
    program: bash
    any:
      - args: ['*.sh', '*.sh *', '*.bash', '*.bash *']
      - not: {output: 'Syntax error: "(" unexpected'}
