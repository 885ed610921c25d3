format: 2
id: zsh-pattern-for-the-program
tags: [common, restates-error]
when:
  trigger: zsh takes an option, an address or a name with brackets for a file pattern
  output:
    - 'no matches found: -'
    - 'no matches found: {address}?{key}='
    - 'no matches found: {name}['
    - 'no matches found: {folder}/('
do:
  directive: 'The command never ran: zsh stops at a word with *, ?, [ ] or ( ) that matches no file. Quote it, as in `--include=''*.py''` or `''app/[id]/page.tsx''`.'
