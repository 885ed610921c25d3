format: 2
id: package-name-differs
tags: [restates-error]
when:
  trigger: cargo does not know the package that -p names
  command: cargo
  output: did not match any packages
do:
  directive: '-p takes the name in the crate''s Cargo.toml, not its folder''s. `cargo tree --workspace --depth 0` lists them.'
