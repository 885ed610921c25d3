format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a package is about to be published
  command: [npm publish, pnpm publish]  # a program, its first words, and any options
do:
  # What the agent is told.
  directive: Do not publish. CI does that when a release is tagged.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {command: cd ui && npm publish --tag next}
  silent:  # cases in which it must not
    - {command: npm publish --dry-run}
    - {command: grep -r 'npm publish' docs}
