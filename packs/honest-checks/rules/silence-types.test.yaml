examples:
  fires:
    - {edit: src/a.ts, before: "use(x)", after: "// @ts-ignore\nuse(x)", level: ask}
    - {edit: src/a.py, before: "use(x)", after: "use(x)  # type: ignore[arg-type]"}
  silent:
    - {edit: src/a.py, before: "use(x)  # type: ignore", after: "use(y)  # type: ignore"}
    - {edit: src/api.gen.ts, after: "// @ts-nocheck"}
    - {edit: README.md, after: "Never write // @ts-ignore"}
