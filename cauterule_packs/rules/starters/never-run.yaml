format: 3
id: ID
when:
  trigger: a package is about to be published
  command: [npm publish, pnpm publish]  # a program, its first words, and any options
do:
  directive: Do not publish. CI does that when a release is tagged.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {command: cd ui && npm publish --tag next}
  silent:  # cases in which it must not
    - {command: npm publish --dry-run}
    - {command: grep -r 'npm publish' docs}
