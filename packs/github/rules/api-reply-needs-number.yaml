format: 2
id: api-reply-needs-number
when:
  trigger: a reply to a review comment is sent to a path without the pull request
  command: gh api
  output: (HTTP 404)
  if:
    args: '*/pulls/comments/*/replies*'
do:
  directive: 'A reply needs the pull request''s number too: `repos/OWNER/REPO/pulls/N/comments/ID/replies`, with the id of the thread''s first comment.'
