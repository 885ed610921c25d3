examples:
  fires:
    - command: make lint
      exit: 2
      output: |
        cargo fmt --check
        Diff in /app/src/lib.rs:1:
        -pub const TOTAL:u8=1;
  silent:
    - command: cargo check
      exit: 101
      output: |
        Checking shop v1.0.0 (/app)
        error: expected identifier, found `<eof>`
         --> src/lib.rs:1:1
          |
scenario:
  needs: [cargo, cargo-fmt, rustfmt, make]
  from: crate
  setup: |
    printf 'lint:\n\tcargo fmt --check\n' > Makefile
  command: make lint
  fix: cargo fmt --all && make lint
  check: |
    grep 'TOTAL: u8 = 1' src/lib.rs
