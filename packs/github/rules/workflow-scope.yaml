format: 3
id: workflow-scope
tags: [restates-error]
when:
  trigger: a push changes a workflow, and the token may not
  command: git push
  output: without `workflow` scope
do:
  directive: The whole push was refused, for a commit that touches .github/workflows. Ask the user to run `gh auth refresh -s workflow`, which needs a browser, or to push it themselves.
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
