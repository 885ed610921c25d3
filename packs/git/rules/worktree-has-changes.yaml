format: 2
id: worktree-has-changes
tags: [restates-error]
when:
  trigger: git worktree remove refuses because work is left there
  command: git worktree remove
  output: "'{path}' contains modified or untracked files"
do:
  directive: See what is left with `git -C {path} status --short`, and commit or stash it there; a stash outlives the worktree. Do not force the removal unread, since git has no other copy of those files.
