format: 3
id: alias-asks-first
when:
  trigger: the user's alias makes cp or mv ask, and nobody answers
  command: [cp, mv]
  output:
    - (y/n [n]) not overwritten
    - '{program}: overwrite ''{file}''?'
  exit: [0, 1]
  unless:
    command: [cp -i, mv -i]
do:
  directive: 'The file was not replaced: an alias adds -i, and nobody can answer. Write `command cp` or `command mv`, which skips the alias; -f may not.'
