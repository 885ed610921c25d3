format: 3
id: ID
when:
  trigger: code was changed and not checked
  at: finish  # or [commit, finish]
  if:
    changed: [src/, tests/]
    not: {ran: make check}
do:
  directive: Run `make check` before you say that the work is done.
  run: make check
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - steps: [{edit: src/app.py}]
    - steps: [{edit: src/app.py}, {command: make check, exit: 2}]
  silent:  # cases in which it must not
    - steps: [{edit: src/app.py}, {command: make check}]
    - steps: [{edit: README.md}]
