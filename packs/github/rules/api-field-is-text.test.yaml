examples:
  fires:
    - command: gh api repos/acme/shop/pulls/7/comments -f line=12
      exit: 1
      output: |
        gh: Invalid request.

        For 'properties/line', "12" is not an integer. (HTTP 422)
    - command: gh api repos/acme/shop/pulls/7/comments -f draft=true
      exit: 1
      output: |
        gh: Invalid request.

        For 'properties/draft', "true" is not a boolean. (HTTP 422)
    - command: gh api repos/acme/shop/pulls/7/comments -f labels=bug
      exit: 1
      output: |
        gh: Invalid request.

        For 'properties/labels', "bug" is not an array. (HTTP 422)
    - command: gh api repos/acme/shop/pulls/7/comments -f in_reply_to=41
      exit: 1
      output: |
        gh: Invalid request.

        For 'properties/in_reply_to', "41" is not a number. (HTTP 422)
  silent:
    - command: gh api repos/acme/shop/issues -f body=x
      exit: 1
      output: |
        gh: Invalid request.

        "title" wasn't supplied. (HTTP 422)
