format: 2
id: fmt-check
tags: [common]
when:
  trigger: cargo fmt finds files that are not formatted
  command: [cargo fmt --check, cargo fmt -- --check]
  output: Diff in {place}
do:
  directive: Run it without --check, with the same toolchain and arguments. If `git status` then shows files that you never touched, leave them out of your commit. Do not apply the diff by hand.
  instead: cargo fmt {args}
  if:
    not: {output: unstable features are only available in nightly}
