format: 2
id: package-name-differs
tags: [restates-error]
when:
  trigger: cargo does not know the package that -p names
  command: cargo
  output: did not match any packages
do:
  directive: -p takes the name in the crate's Cargo.toml, which may differ from its folder and from the name in `use`. `cargo tree --workspace --depth 0` lists them. A crate outside the workspace needs --manifest-path.
