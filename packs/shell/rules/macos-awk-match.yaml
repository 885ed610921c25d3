format: 3
id: macos-awk-match
when:
  trigger: the awk of macOS lacks the extensions of GNU awk
  command: awk
  output:
    - 'awk: syntax error at source line'
    - 'awk: calling undefined function'
  if:
    args: {regex: 'match\([^,]+, */.*/, *\w+\)|gensub\(|strftime\('}
do:
  directive: 'This awk is not GNU''s: match() takes no array, and there is no gensub or strftime. Use `match($0, /RE/)` and `substr($0, RSTART, RLENGTH)`, or `perl -ne`.'
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
