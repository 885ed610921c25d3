format: 2
id: pr-exists
tags: [restates-error]
when:
  trigger: a pull request for this branch is open already
  command: gh pr create
  output: a pull request for branch "{branch}" into branch "{base}" already exists
do:
  directive: 'Pushed commits are in that one already, but your title and body were not applied: set them with `gh pr edit`, after reading what it says now. Do not close it or push to a second branch, which loses its reviews.'
