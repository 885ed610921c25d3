examples:
  fires:
    - command: gh pr view 7 --json merged --jq .merged > answer
      exit: 1
      output: |
        Unknown JSON field: "merged"
        Available fields:
          additions
          assignees
  silent:
    - command: gh pr view 7 --json
      exit: 1
      output: |
        Specify one or more comma-separated fields for `--json`:
          additions
          assignees
          author
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "GET /repos/acme/shop/pulls/7": {'merged': True},
    }
    END
  command: gh pr view 7 --json merged --jq .merged > answer
  fix: gh api repos/acme/shop/pulls/7 --jq .merged > answer
  check: |
    grep -x true answer
