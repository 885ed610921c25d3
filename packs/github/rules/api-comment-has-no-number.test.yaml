examples:
  fires:
    - command: gh api repos/acme/shop/pulls/7/comments/41 --jq .body
      exit: 1
      output: |
        gh: Not Found (HTTP 404)
  silent:
    - command: gh api repos/acme/shop/pulls/7/comments/41/replies -f body=Done
      exit: 1
      output: |
        gh: Not Found (HTTP 404)
