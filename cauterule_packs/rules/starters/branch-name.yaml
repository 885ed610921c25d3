format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a new branch has a name of the wrong form
  command: git
  if:
    creates_branch: "*"
    not: {creates_branch: [feature/*, fix/*]}
do:
  # What the agent is told.
  directive: Name the branch feature/NAME or fix/NAME.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {command: git switch -c coupons}
  silent:  # cases in which it must not
    - {command: git checkout -b feature/coupons}
    - {command: git switch main}
