format: 3
id: correct-pr-diff-stat
when:
  trigger: gh pr diff has no --stat, and is sure to fail with it
  command: gh pr diff --stat
  if:
    not: {args: ['*--name-only*', '*--color*', '*--web*', '*--help*', '*-- *']}
do:
  directive: gh has no --stat, so git makes the same table from the diff. It applies nothing.
  instead: gh pr diff {args} | git -C / apply --stat
  guard: fix
  policy: false
