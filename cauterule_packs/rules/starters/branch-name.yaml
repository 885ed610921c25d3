format: 3
id: ID
when:
  trigger: a new branch has a name of the wrong form
  command: git
  if:
    creates_branch: "*"
    not: {creates_branch: [feature/*, fix/*]}
do:
  directive: Name the branch feature/NAME or fix/NAME.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {command: git switch -c coupons}
  silent:  # cases in which it must not
    - {command: git checkout -b feature/coupons}
    - {command: git switch main}
