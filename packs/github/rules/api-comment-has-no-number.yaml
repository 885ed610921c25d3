format: 3
id: api-comment-has-no-number
when:
  trigger: a comment is asked for under its pull request's number
  command: gh api
  output: (HTTP 404)
  if:
    args: {regex: '/(pulls|issues)/\d+/comments/\d+( |$)'}
do:
  directive: 'One comment is read, changed or deleted without the number: `repos/OWNER/REPO/pulls/comments/ID`, or `issues/comments/ID` for one in the conversation.'
unproven: It takes GitHub's own answer, which a stand-in would only repeat.
