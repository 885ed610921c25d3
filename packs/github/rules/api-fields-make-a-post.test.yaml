examples:
  fires:
    - command: gh api repos/acme/shop/pulls -F per_page=5
      exit: 1
      output: 'gh: Validation Failed (HTTP 422)'
    - command: gh api repos/acme/shop/commits -F per_page=1 > answer
      exit: 1
      output: 'gh: Not Found (HTTP 404)'
  silent:
    - command: gh api repos/acme/shop/nothing
      exit: 1
      output: '{"message": "Not Found"}gh: Not Found (HTTP 404)'
scenario:
  - name: a query
    needs: [gh, git, python3]
    from: github
    setup: &setup |
      serve_github <<'END'
      {
          "GET /repos/acme/shop/commits?per_page=1": [{'sha': 'abc'}],
      }
      END
    command: gh api repos/acme/shop/commits -F per_page=1 > answer
    check: |
      grep abc answer
  - name: a POST was meant
    needs: [gh, git, python3]
    from: github
    setup: *setup
    command: gh api repos/acme/shop/issues/9/comments -f body=Thanks
    expect: silent
  - name: the method is given
    needs: [gh, git, python3]
    from: github
    setup: *setup
    command: gh api -X GET repos/acme/nothing/commits -F per_page=1
    expect: silent
