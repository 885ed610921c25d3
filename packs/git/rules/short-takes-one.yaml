format: 3
id: short-takes-one
when:
  trigger: git rev-parse --short is given several revisions
  command: git rev-parse --short
  output: 'fatal: Needed a single revision'
  if:
    args: {regex: '^[^-\s]\S* [^-\s]'}
do:
  directive: 'The names may be fine: --short takes one revision. Use `git show -s --format=%h A B`, or one call for each.'
