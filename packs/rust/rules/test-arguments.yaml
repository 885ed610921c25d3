format: 2
id: test-arguments
tags: [common, restates-error]
when:
  trigger: cargo test is given a second name, or an option of the test program
  command: cargo test
  output: "error: unexpected argument '"
do:
  directive: 'cargo takes one name to filter by. Put further names and the test''s options after `--`: `cargo test -- first second --nocapture`.'
