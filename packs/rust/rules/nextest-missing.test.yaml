examples:
  fires:
    - command: cargo nextest run --lib
      exit: 101
      output: |
        error: no such command: `nextest`
        help: a command with a similar name exists: `test`
  silent:
    - command: cargo nothing
      exit: 101
      output: |
        error: no such command: `nothing`
        help: view all installed commands with `cargo --list`
        help: find a package to install `nothing` with `cargo search cargo-nothing`
scenario:
  needs: [cargo, rustc]
  from: crate
  setup: |
    echo '#[test] fn total() { std::fs::write("ran", "").unwrap() }' > src/lib.rs
  command: cargo nextest run --lib
  fix: cargo test --lib
  check: |
    test -f ran
