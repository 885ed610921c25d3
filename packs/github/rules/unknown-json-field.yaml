format: 2
id: unknown-json-field
tags: [restates-error]
when:
  trigger: gh is asked for a JSON field that this command lacks
  command: gh
  output: 'Unknown JSON field: "{field}"'
do:
  directive: Only the first wrong field is reported. What the list lacks is usually in `gh api repos/OWNER/REPO/pulls/N` (or issues/N), in snake case; review threads are only in `gh api graphql`.
