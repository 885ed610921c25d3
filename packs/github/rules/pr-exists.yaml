format: 2
id: pr-exists
tags: [restates-error]
when:
  trigger: a pull request for this branch is open already
  command: gh pr create
  output: a pull request for branch "{branch}" into branch "{base}" already exists
do:
  directive: 'Your pushed commits are in that one, but not your title and body: set them with `gh pr edit`. A second request loses its reviews.'
