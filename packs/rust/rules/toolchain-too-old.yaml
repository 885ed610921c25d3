id: toolchain-too-old
tags: [restates-error]
when:
  trigger: a crate needs a newer Rust than this one
  command: cargo
  output: is not supported by the following package
do:
  directive: Use the toolchain in rust-toolchain.toml, or go back to a release that fits with `cargo update NAME --precise VERSION`.
unproven: The fix is a download, and a scenario has no network.
