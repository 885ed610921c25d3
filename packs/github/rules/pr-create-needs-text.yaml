format: 2
id: pr-create-needs-text
tags: [restates-error]
when:
  trigger: gh pr create has no terminal to ask for a title and a body
  command: gh pr create
  output: must provide `--title` and `--body`
do:
  directive: "Pass both, and give the body as `--body-file - <<'EOF'`: in double quotes the shell would run what stands between backticks. gh then applies no template, so follow .github/pull_request_template.md yourself."
