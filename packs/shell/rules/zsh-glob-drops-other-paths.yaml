format: 3
id: zsh-glob-drops-other-paths
when:
  trigger: zsh drops a command with several paths because one pattern matches nothing
  command: [ls, rm, grep, rg, cat, wc, head, du]
  output: 'no matches found: {pattern}'
  unless:
    output:
      - 'no matches found: -'
      - 'no matches found: {name}['
      - 'no matches found: {folder}/('
  if:
    args: {regex: '(^| )[\w.~/-]*[/*][\w.~/*-]* [\w.~/-]*[/*][\w.~/*-]*$'}  # it ends in two paths or patterns
    all: [args: '*{pattern}*']
    not: {args: {regex: '\$'}}  # a variable hides how many paths there are
do:
  directive: zsh ran no part of the command that has this pattern, so its other paths were not listed, searched or removed, and may well exist. Repeat it without the pattern, or after `setopt nonomatch;`.
