examples:
  fires:
    - command: cargo check
      exit: 101
      output: 'error: could not find `Cargo.toml` in `/app` or any parent directory'
  silent:
    - command: cargo check
      exit: 101
      output: |
        Checking shop v1.0.0 (/app)
        error: expected identifier, found `<eof>`
         --> src/lib.rs:1:1
          |
scenario:
  needs: [cargo, rustc]
  setup: |
    mkdir -p core/src
    printf '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n' > core/Cargo.toml
    echo 'pub const TOTAL:u8=1;' > core/src/lib.rs
  command: cargo check
  fix: cargo check --manifest-path core/Cargo.toml
  check: |
    test -d core/target
    test ! -e Cargo.toml
