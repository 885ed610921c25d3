format: 2
id: python-read-by-shell
tags: [restates-error]
when:
  trigger: the shell reads Python source as commands
  output:
    - ': import: command not found'
    - ': from: command not found'
    - ': import: not found'
    - ': from: not found'
    - '.py: line {line}: syntax error near unexpected token'
do:
  directive: 'No program is missing: the shell is reading Python. Run the file with python3, or make `#!/usr/bin/env python3` its first line.'
