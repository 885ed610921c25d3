format: 2
id: python-read-by-shell
when:
  trigger: the shell reads Python source as commands
  output:
    - ': import: command not found'
    - ': from: command not found'
    - ': import: not found'
    - ': from: not found'
    - '.py: line {line}: syntax error near unexpected token'
do:
  directive: 'The code is not at fault and no program is missing. Run the file with python3, or make `#!/usr/bin/env python3` its very first line: without one, the shell runs it. Do not install a program called import, or change the quotes.'
