format: 2
id: command-not-found
tags: [common, restates-error]
when:
  trigger: the shell cannot find a program
  output:
    - 'command not found: {program}'
    - '{program}: command not found'
    - 'sh: {line}: {program}: not found'
    - 'sh: {program}: not found'
  fallback: true
do:
  directive: It may only be off the PATH (.venv/bin, node_modules/.bin, ~/.local/bin), or another program may do the job. Do not pip or npm install its name on a guess.
