format: 2
id: merge-not-concluded
when:
  trigger: git refuses to go on because a resolved merge was never committed
  command:
    - git merge
    - git pull
  output: You have not concluded your merge
do:
  directive: 'Check the staged result with `git diff --cached --check`, commit it, and try again. Do not abort the merge or delete MERGE_HEAD: the resolution, or the second parent, would be lost.'
  run: git -c core.whitespace=-trailing-space,-space-before-tab diff --cached --check && git commit --no-edit
  if:
    not: {git: [conflicts, unstaged]}
