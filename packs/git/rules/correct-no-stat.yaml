format: 3
id: correct-no-stat
when:
  trigger: git show has no --no-stat, and is sure to fail with it
  command: git show --no-stat
  if:
    not: {args: [--stat*, '* --stat*', '-- *', '* -- *', '*--help*']}
do:
  directive: git show has no --no-stat, and prints no summary of files unless --stat asks for one.
  instead: git show {args}
  guard: fix
  policy: false
