id: sort-tab-delimiter
tags: [obvious-fix]
when:
  trigger: sort is given \t as its delimiter
  command:
    - sort -t'\t'
    - sort -t '\t'
  output: multi-character tab
do:
  directive: 'Pass a real tab: in quotes \t is two characters. Do not leave out -t, because sort then also splits at spaces and silently sorts by the wrong column.'
  instead: sort -t "$(printf '\t')" {args}
