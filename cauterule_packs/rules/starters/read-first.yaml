format: 3
id: ID
when:
  trigger: the code for signing in is about to be changed before its guide was read
  file: src/auth/
  if:
    not: {read: docs/security.md}
do:
  directive: Read docs/security.md before you change anything under src/auth/.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {edit: src/auth/token.py}
  silent:  # cases in which it must not
    - {steps: [{read: docs/security.md}], edit: src/auth/token.py}
