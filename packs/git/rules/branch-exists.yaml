format: 2
id: branch-exists
tags: [restates-error]
when:
  trigger: creating a branch fails because it exists already
  command:
    - git checkout -b
    - git switch -c
    - git worktree add -b
  output: a branch named '{branch}' already exists
do:
  directive: "Read `git log -3 {branch}`: if it is this task's branch, use it without -b or -c, and if it is an old one, pick another name. Do not use -B or -C, or delete it: that drops the commits on it."
  instead: git switch {branch}
  if:
    args: '{branch}'
    line: last
    not:
      - {git: [dirty, worktrees, in-progress]}
      - {command: git worktree}
