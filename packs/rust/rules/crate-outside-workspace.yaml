format: 2
id: crate-outside-workspace
tags: [restates-error]
when:
  trigger: a crate lies inside a workspace's folder, and is no member of it
  command: cargo
  output: current package believes it's in a workspace when it's not
do:
  directive: 'Give a scratch crate an empty [workspace] table of its own. In a git worktree inside the main checkout, the workspace named is the other checkout''s: leave that alone.'
