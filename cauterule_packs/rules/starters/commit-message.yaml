format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a commit message does not start with its type
  at: commit
  if:
    not:
      message: {regex: '^(feat|fix|docs|test|refactor|perf|build|ci|chore|revert)(\(.+\))?!?: '}
do:
  # What the agent is told.
  directive: "Start the message with its type, as in `fix(cart): round the total`."
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {message: Round the total}
  silent:  # cases in which it must not
    - {message: "fix(cart): round the total"}
