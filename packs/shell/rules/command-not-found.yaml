format: 2
id: command-not-found
tags:
  - common
when:
  trigger: the shell cannot find a program
  output:
    - 'command not found: {program}'
    - '{program}: command not found'
    - 'sh: {line}: {program}: not found'
    - 'sh: {program}: not found'
  fallback: true
do:
  directive: See whether it is only off the PATH (.venv/bin, node_modules/.bin, ~/.local/bin, /usr/sbin), or whether a program that is here does the job. If you must install it, look up its package (`apt-get update`, then `apt-cache search`). Do not pip or npm install the program's name on a guess, or write a stand-in for it. If you never meant to run that word, look for backticks inside double quotes.
