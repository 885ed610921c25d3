format: 2
id: pr-create-needs-text
tags: [restates-error]
when:
  trigger: gh pr create has no terminal to ask for a title and a body
  command: gh pr create
  output: must provide `--title` and `--body`
do:
  directive: 'Give the body as `--body-file - <<''EOF''`: in double quotes the shell runs what stands between backticks. Follow .github/pull_request_template.md yourself.'
