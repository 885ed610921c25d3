format: 3
id: ID
when:
  trigger: the schema was changed with no migration
  at: [commit, finish]
  if:
    changed: db/schema.sql
    not: {added: db/migrations/}  # `changed` if an old file will do
do:
  directive: Add a migration under db/migrations/ for each change to the schema.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - steps: [{edit: db/schema.sql}]
  silent:  # cases in which it must not
    - steps: [{edit: db/schema.sql}, {edit: db/migrations/0002_name.sql}]
    - steps: [{edit: README.md}]
