id: toolchain-too-old
when:
  trigger: a crate needs a newer Rust than this one
  command: cargo
  output: is not supported by the following package
do:
  directive: Use the toolchain in rust-toolchain.toml. If a dependency that was just updated is named, go back to a release that fits, with `cargo update NAME --precise VERSION`. Do not pass --ignore-rust-version, or change the user's default toolchain.
unproven: The fix is a download, and a scenario has no network.
