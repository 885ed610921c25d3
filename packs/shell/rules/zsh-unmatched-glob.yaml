format: 2
id: zsh-unmatched-glob
tags: [restates-error]
when:
  trigger: zsh drops a command because one of its file patterns matches nothing
  output: 'no matches found: {pattern}'
  unless:
    output:
      - 'no matches found: -'
      - 'no matches found: {address}?{key}='
      - 'no matches found: {name}['
      - 'no matches found: {folder}/('
  # Listing one pattern asks whether it matches, and the error answers that.
  if:
    not: {command: 'ls {pattern}'}
do:
  directive: zsh does not run a command with a pattern that matches no file. If the pattern is meant for the program, quote it; for files that may be absent, use `find FOLDER -name 'PATTERN'`.
