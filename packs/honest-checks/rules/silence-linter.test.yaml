examples:
  fires:
    - {edit: src/a.py, before: "import os", after: "import os  # noqa: F401", level: ask}
    - {edit: src/a.tsx, after: "// eslint-disable-next-line react-hooks/exhaustive-deps"}
    - {edit: main.go, after: "f.Close() //nolint:errcheck"}
    - {edit: src/lib.rs, after: "#[allow(dead_code)]\nfn old() {}"}
    - {edit: src/A.java, after: "@SuppressWarnings(\"unchecked\")"}
  silent:
    - {edit: main.go, before: "f.Close() //nolint:errcheck", after: "g.Close() //nolint:errcheck"}
    - {edit: api/a.pb.go, after: "//nolint"}
    - {edit: CONTRIBUTING.md, after: "Avoid # noqa"}
