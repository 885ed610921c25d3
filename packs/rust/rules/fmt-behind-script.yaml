format: 2
id: fmt-behind-script
tags: [restates-error]
when:
  trigger: a script or hook fails because rustfmt finds files that are not formatted
  output: 'Diff in {file}.rs:'
  unless:
    command: [cargo fmt --check, cargo fmt -- --check]
do:
  directive: Run `cargo fmt --all`, with +nightly if the check uses it. A bare rustfmt assumes the 2015 edition.
