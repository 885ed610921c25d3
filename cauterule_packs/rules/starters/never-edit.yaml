format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a file under gen/ is about to be changed
  file: gen/  # each glob is read as a line of .gitignore
  by_hand: text  # remove this to stop scripts too, and name the generator: `unless: {command: make gen}`
do:
  # What the agent is told.
  directive: Do not edit gen/. Change the source, and run the generator again.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: gen/api.py}
    - {command: sed -i s/old/new/ gen/api.py}
  silent:  # cases in which it must not
    - {edit: src/gen.py}
    - {command: cat gen/api.py}
    - {command: make gen, changes: [gen/api.py]}
