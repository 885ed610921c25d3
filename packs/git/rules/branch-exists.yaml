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
  directive: If `git log -3 {branch}` shows this task's work, use it without -b or -c; otherwise pick another name. -B and -C drop its commits.
  instead: git switch {branch}
  if:
    args: '{branch}'
    line: last
    not:
      - {git: [dirty, worktrees, in-progress]}
      - {command: git worktree}
