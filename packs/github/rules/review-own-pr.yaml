format: 2
id: review-own-pr
tags: [restates-error]
when:
  trigger: GitHub refuses a verdict on your own pull request
  command: gh pr review
  output: your own pull request
do:
  directive: gh is signed in as the author, and nothing was posted. Post the same text with --comment, and tell the user that someone else has to approve.
