format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a source file has no licence header
  file: "*.go"
  lacks: SPDX-License-Identifier  # old files that never had it are left alone
do:
  # What the agent is told.
  directive: "Start each source file with `// SPDX-License-Identifier: MIT`."
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: cart.go, after: package cart}
  silent:  # cases in which it must not
    - {edit: cart.go, after: "// SPDX-License-Identifier: MIT\npackage cart"}
