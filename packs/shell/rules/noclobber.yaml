format: 3
id: noclobber
when:
  trigger: the user's shell refuses to redirect onto a file that exists
  output:
    - '(eval):{line}: file exists: {file}'
    - 'zsh:{line}: file exists: {file}'
    - '{file}: cannot overwrite existing file'
do:
  directive: 'That command did not run, and {file} has its old content: this shell has noclobber set. Write `>|` where you mean to replace a file.'
