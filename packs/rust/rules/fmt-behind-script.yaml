format: 2
id: fmt-behind-script
tags: [restates-error]
when:
  trigger: a script or hook fails because rustfmt finds files that are not formatted
  output: 'Diff in {file}.rs:'
  unless:
    command: [cargo fmt --check, cargo fmt -- --check]
do:
  directive: Only formatting failed. Run `cargo fmt --all`, with +nightly if the check uses it, or the project's format task; then the same command again. Do not apply the diff by hand, or run a bare rustfmt, which assumes the 2015 edition.
