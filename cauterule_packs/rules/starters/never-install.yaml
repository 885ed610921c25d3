format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: moment is added as a dependency
  file: package.json  # this sees an edit, and `npm install` too
  adds: '"moment"'
do:
  # What the agent is told.
  directive: Do not depend on moment. Use date-fns.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: package.json, before: "{}", after: '{"dependencies": {"moment": "2"}}'}
  silent:  # cases in which it must not
    - {edit: package.json, before: "{}", after: '{"dependencies": {"date-fns": "4"}}'}
