format: 2
id: unknown-json-field
tags: [restates-error]
when:
  trigger: gh is asked for a JSON field that this command lacks
  command: gh
  output: 'Unknown JSON field: "{field}"'
do:
  directive: 'The list differs by command and by version of gh, and only the first wrong field is reported: check all of yours against it. What is not listed is usually in the REST answer, in snake case: `gh api repos/OWNER/REPO/pulls/N --jq .FIELD` (or issues/N, actions/runs/ID). Review threads are only in `gh api graphql`.'
