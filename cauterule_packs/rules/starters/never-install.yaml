format: 3
id: ID
when:
  trigger: moment is added as a dependency
  file: package.json  # this sees an edit, and `npm install` too
  adds: '"moment"'
do:
  directive: Do not depend on moment. Use date-fns.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {edit: package.json, before: "{}", after: '{"dependencies": {"moment": "2"}}'}
  silent:  # cases in which it must not
    - {edit: package.json, before: "{}", after: '{"dependencies": {"date-fns": "4"}}'}
