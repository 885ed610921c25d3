format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: code was changed and not checked
  at: finish  # or [commit, finish]
  if:
    changed: [src/, tests/]
    not: {ran: make check}
do:
  # What the agent is told.
  directive: Run `make check` before you say that the work is done.
  run: make check
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - steps: [{edit: src/app.py}]
    - steps: [{edit: src/app.py}, {command: make check, exit: 2}]
  silent:  # cases in which it must not
    - steps: [{edit: src/app.py}, {command: make check}]
    - steps: [{edit: README.md}]
