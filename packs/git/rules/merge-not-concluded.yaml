format: 2
id: merge-not-concluded
tags: [restates-error]
when:
  trigger: git refuses to go on because a resolved merge was never committed
  command:
    - git merge
    - git pull
  output: You have not concluded your merge
do:
  directive: Check the staged result, commit it, and try again. Aborting loses the resolution.
  run: git -c core.whitespace=-trailing-space,-space-before-tab diff --cached --check && git commit --no-edit
  if:
    not: {git: [conflicts, unstaged]}
