examples:
  fires:
    - command: cargo fmt --check
      exit: 1
      output: |
        Diff in /app/src/lib.rs:1:
        -pub const TOTAL:u8=1;
  silent:
    - command: cargo fmt --check
      exit: 1
      output: |
        `cargo metadata` exited with an error: error: could not find `Cargo.toml` in `/app` or any parent directory
        This utility formats all bin and lib files of the current crate using rustfmt.
        Usage: cargo fmt [OPTIONS] [-- <rustfmt_options>...]
        Arguments:
scenario:
  - name: one crate
    needs: [cargo, cargo-fmt, rustfmt]
    from: crate
    command: cargo fmt --check
    check: |
      grep 'TOTAL: u8 = 1' src/lib.rs
  - name: as CI spells it
    needs: [cargo, cargo-fmt, rustfmt]
    from: crate
    command: cargo fmt --all -- --check
    check: |
      grep 'TOTAL: u8 = 1' src/lib.rs
  - name: the project formats with nightly
    needs: [cargo, cargo-fmt, rustfmt]
    from: crate
    setup: |
      echo 'imports_granularity = "Crate"' > rustfmt.toml
    command: cargo fmt --check
    expect: no-fix
