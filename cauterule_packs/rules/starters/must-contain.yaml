format: 3
id: ID
when:
  trigger: a source file has no licence header
  file: "*.go"
  lacks: SPDX-License-Identifier  # old files that never had it are left alone
do:
  directive: "Start each source file with `// SPDX-License-Identifier: MIT`."
  guard: deny  # or `ask`, or `warn`
examples:
  fires:
    - {edit: cart.go, after: package cart}
  silent:
    - {edit: cart.go, after: "// SPDX-License-Identifier: MIT\npackage cart"}
