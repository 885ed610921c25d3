format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: the schema was changed with no migration
  at: [commit, finish]
  if:
    changed: db/schema.sql
    not: {added: db/migrations/}  # `changed` if an old file will do
do:
  # What the agent is told.
  directive: Add a migration under db/migrations/ for each change to the schema.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - steps: [{edit: db/schema.sql}]
  silent:  # cases in which it must not
    - steps: [{edit: db/schema.sql}, {edit: db/migrations/0002_name.sql}]
    - steps: [{edit: README.md}]
