id: cut-tab-delimiter
tags: [obvious-fix]
when:
  trigger: cut is given \t as its delimiter
  command:
    - cut -d'\t'
    - cut -d '\t'
  output: the delimiter must be a single character
do:
  directive: 'Leave out -d: the tab is the default, and in quotes \t is two characters. Do not cut at spaces, or use awk without -F, which splits the fields that hold a space.'
  instead: cut {args}
