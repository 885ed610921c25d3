format: 3
id: label-unknown
tags: [restates-error]
when:
  trigger: gh is given a label that the repository lacks
  command: [gh issue create, gh pr create]
  output: 'could not add label: ''{label}'' not found'
do:
  directive: Nothing was created. Only the first unknown label is reported, so take them all from `gh label list`, or repeat without --label.
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
