format: 2
id: nextest-missing
when:
  trigger: cargo-nextest is not installed
  command: cargo nextest
  output: 'no such command: `nextest`'
do:
  directive: '`cargo test` runs the same tests, with the same -p, --features and name filter; add `-- --test-threads=1` if they rely on not running side by side. Do not compile cargo-nextest for one run, which takes minutes.'
