format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: the code for signing in is about to be changed before its guide was read
  file: src/auth/
  if:
    not: {read: docs/security.md}
do:
  # What the agent is told.
  directive: Read docs/security.md before you change anything under src/auth/.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: src/auth/token.py}
  silent:  # cases in which it must not
    - {steps: [{read: docs/security.md}], edit: src/auth/token.py}
