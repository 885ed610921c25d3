format: 2
id: nextest-missing
tags: [restates-error]
when:
  trigger: cargo-nextest is not installed
  command: cargo nextest
  output: 'no such command: `nextest`'
do:
  directive: '`cargo test` runs the same tests, with the same -p, --features and filter. Compiling cargo-nextest takes minutes.'
