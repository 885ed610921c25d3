format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a commit is about to be made, and the tests have not passed since the last change
  at: commit
  if:
    # None of these commands has passed since the last edit. Add your own test command.
    not: {ran: [pytest, npm test, npm run test, make test, go test, cargo test]}
do:
  # What the agent is told.
  directive: Run the tests, and commit once they pass.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - steps: [{command: pytest}, {edit: app.py}]  # what the agent did before it commits
  silent:  # cases in which it must not
    - steps: [{edit: app.py}, {command: uv run pytest -q}]
    - {steps: [{edit: app.py}], command: pytest && git commit -am "Add a flag"}
