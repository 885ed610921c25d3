format: 2
id: zsh-unmatched-glob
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
  directive: No file matches {pattern}, so zsh dropped that whole command, with its other arguments, and 2>/dev/null does not hide it. Start the line with `setopt nonomatch;` to go on as bash would. Quote the pattern only if it is for the program, as after `find -name`.
