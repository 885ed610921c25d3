format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a type error is silenced
  file: ["*.ts", "*.tsx", "!scripts/"]  # each glob is read as a line of .gitignore
  adds: ["@ts-ignore", {regex: '\bas any\b'}]  # literal text, or a regular expression
do:
  # What the agent is told.
  directive: Do not use `@ts-ignore` or `as any`. Narrow the type instead.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: src/a.ts, before: "use(x)", after: "use(x as any)"}
  silent:  # cases in which it must not
    - {edit: src/a.ts, before: "use(x as any)", after: "use(y as any)"}
    - {edit: scripts/a.ts, after: "use(x as any)"}
