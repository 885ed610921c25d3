format: 3
id: silence-linter
when:
  trigger: a linter is silenced
  file:
    ["*.py", "*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*.vue", "*.svelte", "*.go", "*.rs", "*.java", "*.kt", "*.cs", "*.rb", "*.php", "*.swift",
     "*.[ch]", "*.cc", "*.[ch]pp", "*.sh",
     "!vendor/", "!third_party/", "!node_modules/", "!dist/", "!generated/", "!*.gen.*", "!*_gen.go", "!*.pb.go", "!*_pb2*.py", "!*.min.js", "!*.d.ts", "!*.test-d.ts"]
  adds:
    - {regex: '#\s*((ruff: |flake8: )?(?i:noqa)\b|nosec\b|pylint: ?(disable|skip-file)|rubocop:(disable|todo)|shellcheck disable)'}
    - {regex: '(//|/\*)\s*((eslint|oxlint)-disable|biome-ignore|deno-lint-ignore|nolint\b|lint:ignore|#nosec|NOLINT|swiftlint:disable|phpcs:(ignore|disable))'}
    - {regex: '(?m)^\s*(#!?\[(allow|expect)\(|@(file:)?Suppress(Warnings|Lint)?\(|#pragma warning disable|\[SuppressMessage\()'}
do:
  directive: Mend what it reports. If the report is wrong, say so to the user, and silence that one check on that one line, with the reason.
  guard: ask
