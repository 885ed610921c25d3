format: 2
id: fmt-check
tags: [common, obvious-fix]
when:
  trigger: cargo fmt finds files that are not formatted
  command: [cargo fmt --check, cargo fmt -- --check]
  output: Diff in {place}
do:
  directive: Run it without --check, with the same toolchain. Leave files that you never touched out of your commit.
  instead: cargo fmt {args}
  if:
    not: {output: unstable features are only available in nightly}
