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
  directive: zsh drops the whole command, with its other arguments, when one pattern matches no file, even with 2>/dev/null. Start the line with `setopt nonomatch;`, or quote a pattern that is meant for the program.
