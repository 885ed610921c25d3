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
  fires:  # cases in which the rule must act
    - {edit: cart.go, after: package cart}
  silent:  # cases in which it must not
    - {edit: cart.go, after: "// SPDX-License-Identifier: MIT\npackage cart"}
