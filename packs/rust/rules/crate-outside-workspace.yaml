format: 2
id: crate-outside-workspace
when:
  trigger: a crate lies inside a workspace's folder, and is no member of it
  command: cargo
  output: current package believes it's in a workspace when it's not
do:
  directive: For a scratch crate, add an empty [workspace] table to its own Cargo.toml, or move it out of the repository. If this is a git worktree inside the main checkout, the workspace named is the other checkout's, so leave that alone. Add to the root's members only a crate that is to be committed.
