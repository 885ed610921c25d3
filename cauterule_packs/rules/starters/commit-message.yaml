format: 3
id: ID
when:
  trigger: a commit message does not start with its type
  at: commit
  if:
    not:
      message: {regex: '^(feat|fix|docs|test|refactor|perf|build|ci|chore|revert)(\(.+\))?!?: '}
do:
  directive: "Start the message with its type, as in `fix(cart): round the total`."
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {message: Round the total}
  silent:  # cases in which it must not
    - {message: "fix(cart): round the total"}
