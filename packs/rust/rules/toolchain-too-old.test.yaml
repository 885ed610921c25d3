examples:
  fires:
    - command: cargo check
      exit: 101
      output: |
        error: rustc 1.95.0 is not supported by the following package:
          shop@1.0.0 requires rustc 1.999
  silent:
    - command: cargo check
      exit: 101
      output: |
        Checking shop v1.0.0 (/app)
        error: expected identifier, found `<eof>`
         --> src/lib.rs:1:1
          |
