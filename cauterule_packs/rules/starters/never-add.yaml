format: 3
id: ID
when:
  trigger: a type error is silenced
  file: ["*.ts", "*.tsx", "!scripts/"]  # each glob is read as a line of .gitignore
  adds: ["@ts-ignore", {regex: '\bas any\b'}]  # literal text, or RE2
do:
  directive: Do not use `@ts-ignore` or `as any`. Narrow the type instead.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {edit: src/a.ts, before: "use(x)", after: "use(x as any)"}
  silent:  # cases in which it must not
    - {edit: src/a.ts, before: "use(x as any)", after: "use(y as any)"}
    - {edit: scripts/a.ts, after: "use(x as any)"}
