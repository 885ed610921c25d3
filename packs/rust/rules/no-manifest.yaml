format: 2
id: no-manifest
tags: [restates-error]
when:
  trigger: cargo runs outside any crate
  command: cargo
  output: could not find `Cargo.toml` in
do:
  directive: Find the crate with `git ls-files ":/*Cargo.toml"`, and `cd` to its folder in the same call, or pass --manifest-path. Do not run `cargo init` here, which starts a second, empty crate.
