format: 3
id: api-comment-has-no-number
when:
  trigger: a comment is asked for under its pull request's number
  command: gh api
  output: (HTTP 404)
  if:
    args: {regex: '/(pulls|issues)/\d+/comments/\d+( |$)'}
do:
  directive: 'That address does not exist. To read, change or delete a comment, leave the number out: `pulls/comments/ID`, or `issues/comments/ID` in the conversation. To reply to a review comment, POST to `pulls/N/comments/ID/replies`.'
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
