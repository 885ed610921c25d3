format: 2
id: lock-outdated
when:
  trigger: cargo refuses a lock file that no longer matches Cargo.toml
  command: cargo
  output: --locked was passed to prevent this
do:
  directive: 'If you changed Cargo.toml, run `cargo update --workspace`, which changes only what it must, and commit the result. Do not run a bare `cargo update` or delete the lock file: both upgrade every dependency.'
  run: cargo update --workspace
  if:
    file: Cargo.lock
    not: {command: [cargo --manifest-path, cargo install, cargo --offline]}
