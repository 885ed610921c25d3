examples:
  fires:
    - command: gh api repos/acme/shop/pulls/comments/41/replies -f body=Done
      exit: 1
      output: |
        gh: Not Found (HTTP 404)
  silent:
    - command: gh api repos/acme/shop/pulls/comments/41
      exit: 1
      output: |
        gh: Not Found (HTTP 404)
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "POST /repos/acme/shop/pulls/7/comments/41/replies": {'id': 42},
    }
    END
  command: gh api repos/acme/shop/pulls/comments/41/replies -f body=Done
  fix: gh api repos/acme/shop/pulls/7/comments/41/replies -f body=Done
  check: |
    grep "pulls/7/comments/41/replies.*Done" requests
