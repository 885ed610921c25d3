format: 3
id: ID
when:
  trigger: a file under gen/ is about to be changed
  file: gen/  # each glob is read as a line of .gitignore
  by_hand: true  # remove this to stop scripts too, and name the generator: `unless: {command: make gen}`
do:
  directive: Do not edit gen/. Change the source, and run the generator again.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {edit: gen/api.py}
    - {command: sed -i s/old/new/ gen/api.py}
  silent:  # cases in which it must not
    - {edit: src/gen.py}
    - {command: cat gen/api.py}
    - {command: make gen, changes: [gen/api.py]}
