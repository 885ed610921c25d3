format: 3
id: api-field-is-text
tags: [restates-error]
when:
  trigger: gh api sends a number, a truth value or a list as text
  command: [gh api -f, gh api --raw-field]
  output:
    - is not an integer
    - is not a boolean
    - is not an array
    - is not a number
do:
  directive: '-f sends every value as text. Use -F for numbers, true, false and null, `-f ''labels[]=bug''` for a list, or JSON on `--input -`.'
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
