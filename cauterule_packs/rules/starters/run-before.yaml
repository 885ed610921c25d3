format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a commit is about to be made, and the tests have not passed since the last change
  at: commit
  if:
    # None of these commands has passed since the last edit.
    not: {ran: [TESTS]}
do:
  # What the agent is told.
  directive: Run the testsWHICH, and commit once they pass.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - steps: [{command: TEST}, {edit: src/app}]  # what the agent did before it commits
  silent:  # cases in which it must not
    - steps: [{edit: src/app}, {command: TEST}]
    - {steps: [{edit: src/app}], command: TEST && git commit -am "Add a flag"}
