format: 2
id: api-fields-make-a-post
when:
  trigger: gh api sends a POST, because a query was given with -f or -F
  command:
    - gh api -f
    - gh api -F
    - gh api --field
    - gh api --raw-field
  output:
    - (HTTP 404)
    - (HTTP 422)
  if:
    args: ['*per_page=*', '* q=*', '*recursive=*', '*contents/* ref=*']
    not: {command: [gh api -X, gh api --method, gh api graphql]}
do:
  directive: With -f or -F, gh sends a POST unless it is told otherwise. Add `--method GET`, and the fields become the query.
  instead: '{command} --method GET'
