examples:
  fires:
    - command: cargo check -p core
      exit: 101
      output: 'error: package ID specification `core` did not match any packages'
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
    printf '[package]\nname = "shop-core"\nversion = "1.0.0"\nedition = "2021"\n' > core/Cargo.toml
    echo 'pub const TOTAL:u8=1;' > core/src/lib.rs
    printf '[workspace]\nmembers = ["core"]\nresolver = "2"\n' > Cargo.toml
  command: cargo check -p core
  fix: cargo check -p shop-core
  check: |
    ls target/debug/deps/libshop_core*
