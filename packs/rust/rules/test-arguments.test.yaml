examples:
  fires:
    - command: cargo test --lib cart price --nocapture > out
      exit: 1
      output: |
        error: unexpected argument 'price' found
        Usage: cargo test [OPTIONS] [TESTNAME] [-- [ARGS]...]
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
  from: crate
  setup: |
    echo '#[test] fn cart() { println!("one") } #[test] fn price() { println!("two") }' > src/lib.rs
  command: cargo test --lib cart price --nocapture > out
  fix: cargo test --lib -- cart price --nocapture > out
  check: |
    grep one out
    grep two out
