format: 2
id: worktree-has-changes
tags: [restates-error]
when:
  trigger: git worktree remove refuses because work is left there
  command: git worktree remove
  output: "'{path}' contains modified or untracked files"
do:
  directive: See `git -C {path} status --short`, and commit or stash there; a stash outlives the worktree. Forcing loses those files.
