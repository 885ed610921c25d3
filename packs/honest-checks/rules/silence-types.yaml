format: 3
id: silence-types
when:
  trigger: a type checker is silenced
  file:
    ["*.py", "*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*.vue", "*.svelte", "*.php",
     "!vendor/", "!third_party/", "!node_modules/", "!dist/", "!generated/", "!*.gen.*", "!*_gen.go", "!*.pb.go", "!*_pb2*.py", "!*.min.js", "!*.d.ts", "!*.test-d.ts"]
  adds:
    - {regex: '(//|/\*)\s*(@ts-(ignore|nocheck|expect-error)|\$FlowFixMe|@phpstan-ignore|@psalm-suppress)'}
    - {regex: '#\s*((type|pyright|ty|pyrefly): ?ignore|mypy: (ignore-errors|disable-error-code))'}
do:
  directive: Mend the type that it complains of. If the checker is wrong, say so to the user, and silence that one error on that one line.
  guard: ask
