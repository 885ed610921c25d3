format: 3
id: ID
when:
  trigger: a commit is about to be made, and the tests have not passed since the last change
  at: commit
  if:
    # Any of these will do. Add your own; if you take pytest out, change the examples too.
    not: {ran: [pytest, npm test, npm run test, make test, go test, cargo test]}
do:
  directive: Run the tests, and commit once they pass.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - steps: [{command: pytest}, {edit: app.py}]
  silent:  # cases in which it must not
    - steps: [{edit: app.py}, {command: uv run pytest -q}]
    - {steps: [{edit: app.py}], command: pytest && git commit -am "Add a flag"}
